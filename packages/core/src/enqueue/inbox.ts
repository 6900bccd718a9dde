import { hash } from 'node:crypto';
import { Records } from '../engine/records.js';
import type { StoreClient } from '../engine/store-client.js';
import { encodeValue } from '../jobs/values.js';
import type { GetOptions } from '../storage/contract.js';
import type { StoredJob } from '../storage/rows.js';
import { timeOf } from '../support/ids.js';
import type { NewJob } from './new-job.js';
import { rowOf } from './new-job.js';
import type { CheckedOptions } from './options.js';

/** A job that another program has asked for, and that a node with its code has yet to check and store. */
export interface InboxEntry {
  readonly name: string;
  /** The queue that it was given, or else one in which its name was published. */
  readonly queue: string;
  /** JSON text, or `null` for no input. */
  readonly input: string | null;
  readonly options: CheckedOptions;
  /** Why the input must not be used, if the writer could already tell. */
  readonly problem: string | null;
  /** The key of the record that reserves its idempotency key while it waits. */
  readonly reservation: string | null;
}

export const INBOX = 'inbox';
export const RESERVATIONS = 'inboxkey';

const MARK_LENGTH = 8;
const ANY_JSON = { maxPayloadBytes: Infinity, types: new Map() };

/**
 * An entry's id ends with a hash of its job's name, and its key starts with that hash. A node can therefore list the
 * entries of its own jobs, and anyone can find an entry by its id.
 */
export const inboxPrefixOf = (name: string): string => `${hash('sha256', name).slice(0, MARK_LENGTH)}:`;
export const idInInboxKey = (key: string): string => key.slice(MARK_LENGTH + 1);
const inboxKeyOf = (id: string) => `${id.slice(-MARK_LENGTH)}:${id}`;

/** The job that an entry would be if its owner had no rules, with this as its stored input. */
export function uncheckedJob({ name, queue, options }: InboxEntry, input: string): NewJob {
  const traits = { throttled: false, partitioned: false, ordered: false, hasDeadLetterHandler: false };
  const policy = { name, queue, aliases: [], priority: 'normal', version: 1, ...traits } as const;
  return { policy, options, input, partition: options.partition ?? '', meta: undefined };
}

/** Parses an entry's input. */
export const inputOf = ({ input }: InboxEntry): unknown => (input === null ? undefined : JSON.parse(input));

/** The stored form of an entry's input. One that cannot be stored as a value is kept as its JSON text. */
export function keptInputOf(entry: InboxEntry): string {
  try {
    return encodeValue(entry.problem ? entry.input : inputOf(entry), ANY_JSON);
  } catch {
    return encodeValue(entry.input, ANY_JSON);
  }
}

/** Reads jobs, with a row for each that is still in the inbox, so that a new id is never unknown. It is only for display. */
export async function getWithInbox(
  store: StoreClient,
  ids: readonly string[],
  options?: GetOptions,
): Promise<Map<string, StoredJob>> {
  const found = await store.get(ids, options);
  if (!store.storage.hasInbox) return found;
  const missing = () => ids.filter((id) => !found.has(id));
  for (const [key, { value }] of await new Records<InboxEntry>(store, INBOX).get(missing().map(inboxKeyOf))) {
    const id = idInInboxKey(key);
    found.set(id, rowOf(uncheckedJob(value, keptInputOf(value)), id, timeOf(id)));
  }
  // An entry may have become a job since the caller looked.
  for (const [id, job] of await store.get(missing(), options)) found.set(id, job);
  return found;
}
