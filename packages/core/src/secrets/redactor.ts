import { LRUCache } from 'lru-cache';
import type { JobInfo, JobSummary } from '../jobs/types.js';
import { looksSecret, type Mask } from './fields.js';
import { type Json, toNotation } from './notation.js';
import { replaceSecrets, replaceTruncated } from './text.js';

/** What is shown in place of a secret. */
export const MASK = '••••••';

/** A shorter secret would be found in other text by chance. */
const SHORTEST_REMEMBERED = 6;
/** Limits on the secrets that are remembered, and on the secret objects searched for them, so that work is bounded. */
const MOST_REMEMBERED = 100;
const MOST_OBJECTS = 10;
/** Longer text cannot be an error or log line that the engine truncated, so it is not searched for partial secrets. */
const LONGEST_TRUNCATED_TEXT = 8000;

/** Whether each key looks secret. It is cached because a search checks the same few keys in every job. */
const secretKeys = new LRUCache<string, boolean>({ max: 2000, memoMethod: looksSecret });

/** Hides one job's secrets. It remembers them, and hides them too where later values and text repeat them. */
export class Redactor {
  private readonly remembered = new Set<string>();
  private objectsRead = 0;

  constructor(
    private readonly mask: Mask | false | undefined,
    private readonly job?: string,
    /** Returns the text to show in place of a secret. */
    private readonly replacement: (secret: unknown) => string = () => MASK,
  ) {}

  /** Returns a job's input as redacted JSON. Call it first, since the rest of a job may repeat its secrets. */
  input(value: unknown, other = (_: unknown, description: string) => description): Json {
    return toNotation(value, { field: this.field, text: this.hideNamedValues, other });
  }

  /** Returns any other value as redacted JSON. */
  value(value: unknown): Json {
    return toNotation(value, { field: this.field, text: this.text, other: (_, description) => description });
  }

  /** Remembers the secrets in a job's headers, result, checkpoint and steps, for text that is shown without them. */
  learn({ message, result, checkpoint, steps = [] }: JobSummary & Partial<JobInfo>): this {
    for (const value of [message?.headers, result, checkpoint, ...steps.map((step) => step.result)]) this.input(value);
    return this;
  }

  readonly text = (text: string): string => {
    let shown = this.hideNamedValues(text);
    // Longest first, or one secret inside another would leave the rest of that one showing.
    const secrets = [...this.remembered].sort((a, b) => b.length - a.length);
    for (const secret of secrets) shown = shown.replaceAll(secret, () => this.replacement(secret));
    if (text.length > LONGEST_TRUNCATED_TEXT || !text.includes('…')) return shown;
    for (const secret of secrets) shown = replaceTruncated(shown, secret, SHORTEST_REMEMBERED, this.replacement);
    return shown;
  };

  private readonly hideNamedValues = (text: string): string => replaceSecrets(text, this.isSecret, this.hide);

  private readonly field = (key: string, value: unknown): string | undefined =>
    value !== null && value !== undefined && this.isSecret(key) ? this.hide(value) : undefined;

  private readonly isSecret = (key: string): boolean => {
    if (this.mask === false) return false;
    const secret = secretKeys.memo(key.slice(-100));
    try {
      return this.mask ? Boolean(this.mask({ key, job: this.job, secret })) : secret;
    } catch {
      return true;
    }
  };

  private readonly hide = (secret: unknown): string => {
    const remember = (text: string) => {
      for (const part of [text, text.replace(/^(Bearer|Basic|Token) /i, '')]) {
        if (part.length >= SHORTEST_REMEMBERED && this.remembered.size < MOST_REMEMBERED) this.remembered.add(part);
      }
      return text;
    };
    if (typeof secret !== 'object') remember(String(secret));
    else if (this.objectsRead++ < MOST_OBJECTS)
      toNotation(secret, { field: () => undefined, text: remember, other: () => '' });
    return this.replacement(secret);
  };
}
