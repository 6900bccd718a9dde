import { type Json, MASK, type Mask, Redactor } from '@nexjob/core/secrets';
import { isSafeNumber, parse } from 'lossless-json';
import { parseJson } from '../http/body.js';
import { Refusal } from '../refusal.js';
import { fromNotation } from './reading.js';

/** A mask with the number of its secret, which stays right when an operator reorders a list; or a bare mask. */
const MARKER = /•••(\d*)•••/g;
const ONLY_A_MARKER = /^•••(\d+)•••$/;

/** An input as text to edit. What the text cannot hold is numbered, and taken from the stored input afterwards. */
export class Draft {
  readonly text: string;
  private readonly kept: unknown[] = [];

  constructor(
    private readonly mask: Mask | false | undefined,
    private readonly job: string,
    private readonly stored: unknown,
  ) {
    const keep = (value: unknown) => this.kept.push(value);
    const redactor = new Redactor(mask, job, (secret) => `•••${keep(secret)}•••`);
    const written = redactor.input(stored, (value, description) => `${keep(value)}: ${description}`);
    this.text = stored === undefined ? '' : JSON.stringify(written, null, 2);
  }

  /** The input that an edited text stands for. */
  read(edited: string): unknown {
    if (edited === this.text) return this.stored;
    if (edited.trim() === '') return undefined;
    const parsed = parseJson('The input', edited.trim());
    const other = (description: string) => this.take(description.split(':')[0]!);
    const restore = (text: string) => {
      const whole = text.match(ONLY_A_MARKER);
      return whole ? this.take(whole[1]!) : text.replace(MARKER, (_, number) => this.takeText(number));
    };
    const input = fromNotation(parsed, { text: restore, other });
    parse(edited.trim(), null, { parseNumber: refuseIfChanged, onDuplicateKey() {} });
    // The new job must not show what the old one hid.
    if (this.shown(input) !== this.shown(fromNotation(parsed, { text: (text) => text, other }))) {
      throw new Refusal(400, 'A masked value was moved to where it would be shown. Put it back, or type a new value');
    }
    return input;
  }

  private take(number: string): unknown {
    if (Number(number) >= 1 && Number(number) <= this.kept.length) return this.kept[Number(number) - 1];
    throw new Refusal(400, 'The input has a mask that stands for no stored value. Type the real value in its place');
  }

  private takeText(number: string): string {
    // Text that was stored with a row of dots in it is no mask.
    if (number === '' && this.text.includes(MASK)) return MASK;
    const secret = this.take(number);
    if (typeof secret === 'string') return secret;
    throw new Refusal(400, 'A masked value that is not text cannot go inside text');
  }

  private shown(value: unknown): string {
    const written: Json = new Redactor(this.mask, this.job).input(value);
    return JSON.stringify(written).replace(MARKER, MASK);
  }
}

/** JSON.parse would quietly round a whole number beyond 2⁵³, and make 1e999 infinite. */
function refuseIfChanged(digits: string): string {
  if (isSafeNumber(digits, { approx: true })) return digits;
  const advice = 'Put it in quotes, or in { "$bigint": "…" }';
  throw new Refusal(400, `In the input, ${digits.slice(0, 40)} is too small or too large for a number. ${advice}`);
}
