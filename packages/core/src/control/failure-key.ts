import type { ErrorDetails } from '../jobs/failure.js';

/** A word, an id or an e-mail address. */
const WORD = /[\p{L}\p{N}_][\p{L}\p{N}_.+-]{0,100}@[\p{L}\p{N}_.-]+|[\p{L}\p{N}_-]+/gu;
/** It has a digit or an at sign, or is a prefixed id such as `cus_NffrFeUfNV`. */
const VARIES = /[\d@]|^[a-z]+_(?=.*[a-z])(?=.*[A-Z].*[A-Z])\w{8,}$/;
/** What comes before a status or exit code, as opposed to an id that happens to have three digits. */
const BEFORE_CODE =
  /(^|[([]|[-=]>|(code|status|error|response|\b(https?(\/[\d.]+)?|smtp|api|server|upstream|gateway|returned|(responded|answered|replied|failed)( with)?|said|gave|got|received)))["':= ]*$/i;
/** How the common HTTP reason phrases begin. */
const AFTER_CODE =
  /^\W*(Bad (Request|Gateway)|Unauthorized|Payment Required|Forbidden|Not Found|Conflict|Gone|Unprocessable|Too Many|Internal Server|Service Unavailable|(Gateway|Request) Time)/;

const isCode = (word: string, message: string, at: number) =>
  /^[1-5]\d\d$/.test(word) &&
  (BEFORE_CODE.test(message.slice(Math.max(0, at - 30), at)) || AFTER_CODE.test(message.slice(at + word.length)));

/** What errors of one kind have in common. It leaves out numbers, ids and e-mail addresses, but keeps status codes. */
export function failureKey(error: ErrorDetails | undefined): string {
  if (!error) return '';
  const { name, message } = error;
  const shape = message.replace(WORD, (word, at) => (VARIES.test(word) && !isCode(word, message, at) ? '#' : word));
  return `${name}: ${shape.replace(/#(?:[.,:/ ]*#)+/g, '#')}`;
}
