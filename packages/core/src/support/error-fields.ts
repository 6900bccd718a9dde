import { types } from 'node:util';
import { withoutUrlSecrets } from './url-secrets.js';

/** What tells one failure from another without saying what was sent: `code`, `status` and the like. */
export type ErrorFields = Record<string, string | number | boolean>;

const LONGEST_FIELD = 200;
const MOST_FIELDS = 20;

/** Text is kept only under names like these, since under others it may be a body, a query, a URL or a key. */
const DESCRIPTIVE =
  /(^|_)(code|status|type|id)$|^(errno|syscall|signal|kind|reason|param|field|severity|constraint|schema|table|column|routine|code_name|sql_state|status_text|hostname|address)$/;
const SECRET = /pass|secret|token|key|auth|session|credential|cookie|card|cv[vc]|otp|(^|_)pin($|_)|verification/;

/** Whether a value is an error, of this realm or another. */
export const isError = (value: unknown): value is Error =>
  types.isNativeError(value) || (!types.isProxy(value) && value instanceof Error);

function isKept(key: string, value: unknown): value is ErrorFields[string] {
  if (key.length > LONGEST_FIELD || key === '__proto__') return false;
  const words = key.replace(/([a-z])([A-Z])/g, '$1_$2').toLowerCase();
  if (SECRET.test(words)) return false;
  if (typeof value === 'string') return value.length <= LONGEST_FIELD && DESCRIPTIVE.test(words);
  return typeof value === 'boolean' || Number.isFinite(value);
}

/** The small fields of an error. The rest is left out, since that is where clients keep their requests and credentials. */
export function fieldsOfError(error: object): ErrorFields {
  const fields: ErrorFields = {};
  try {
    // These three may be getters of its class.
    for (const key of new Set(['code', 'status', 'statusCode', ...Object.keys(error).slice(0, 5 * MOST_FIELDS)])) {
      const value: unknown = Reflect.get(error, key);
      if (isKept(key, value) && Object.keys(fields).length < MOST_FIELDS) fields[key] = value;
    }
    // Most HTTP clients have the status only on the response, which is not kept.
    const { status, statusCode } = Object(Reflect.get(error, 'response'));
    if (Number.isInteger(status ?? statusCode)) fields.status ??= status ?? statusCode;
  } catch {
    // Anything can be thrown, even something whose properties throw in turn.
  }
  return fields;
}

/** The same fields as they may be logged, or stored as a job's error. */
export function safeFieldsOfError(error: object): ErrorFields {
  const fields = fieldsOfError(error);
  for (const [key, value] of Object.entries(fields))
    if (typeof value === 'string') fields[key] = withoutUrlSecrets(value);
  return fields;
}
