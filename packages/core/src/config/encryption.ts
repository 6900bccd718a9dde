import { createCipheriv, createDecipheriv, createSecretKey, type KeyObject, randomBytes } from 'node:crypto';
import { ConfigurationError } from '../errors.js';
import { bufferOf } from '../jobs/stored-text.js';
import type { Codec } from './codec.js';

const CIPHER = 'aes-256-gcm';
const KEY_BYTES = 32;
const NONCE_BYTES = 12;
const TAG_BYTES = 16;
const KEY_ID = /^[\w.-]{1,40}$/;

/** What `encryption` takes. */
export interface EncryptionOptions {
  /** Each key under an id of your choice. A key is 32 random bytes, or those as base64 or hex. */
  keys: Readonly<Record<string, Uint8Array | string>>;
  /** The id of the key that encrypts. The others only decrypt. */
  current: string;
}

/** These options are checked by hand, because the usual messages quote a bad value, which here may be a key. */
const refusal = (problem: string) => new ConfigurationError(`encryption: ${problem}`);

function keyFrom(id: string, given: unknown): KeyObject {
  if (!KEY_ID.test(id)) throw refusal('the id of a key must be 1 to 40 letters, digits, dots, hyphens or underscores');
  if (given instanceof Uint8Array && given.length === KEY_BYTES) return createSecretKey(given);
  const text = typeof given === 'string' ? given.trim() : '';
  if (/^[\da-f]{64}$/i.test(text)) return createSecretKey(text, 'hex');
  if (/^[\w+/-]{43}=?$/.test(text)) return createSecretKey(text, 'base64');
  const problem = given === undefined ? 'is undefined' : 'must be 32 random bytes, or those as base64 or hex';
  throw refusal(`the key "${id}" ${problem}. Make one with: openssl rand -base64 32`);
}

/** Draws random nonces in bulk, since a draw costs half as much as encrypting a small value. */
function nonces(): () => Buffer {
  let pool = Buffer.alloc(0);
  let used = 0;
  return () => {
    if (used === pool.length) [pool, used] = [randomBytes(256 * NONCE_BYTES), 0];
    used += NONCE_BYTES;
    return pool.subarray(used - NONCE_BYTES, used);
  };
}

/**
 * A codec that encrypts with AES-256-GCM. A value is the length of its key's id, that id, a random nonce, the
 * ciphertext and the authentication tag. The codec's name ends in the id too, so that a node leaves alone the jobs
 * whose key it lacks.
 */
export function encryption(options: EncryptionOptions): Codec {
  const { keys: given, current, ...others }: Partial<EncryptionOptions> = Object(options);
  const [unknown] = Object.keys(others);
  if (unknown !== undefined) throw refusal(`unknown option "${unknown}"`);
  if (typeof given !== 'object' || given === null || Array.isArray(given) || given instanceof Uint8Array) {
    throw refusal('"keys" must be an object of keys by id');
  }
  const keys = new Map(Object.entries(given).map(([id, key]) => [id, keyFrom(id, key)]));
  const currentId = String(current).trim();
  const currentKey = keys.get(currentId);
  if (!currentKey) throw refusal(`"current" must be the id of one of the keys (${[...keys.keys()].join(', ')})`);
  const header = Buffer.concat([Buffer.of(currentId.length), Buffer.from(currentId)]);
  const nextNonce = nonces();

  return {
    name: `${CIPHER}.${currentId}`,
    aliases: [...keys.keys()].map((id) => `${CIPHER}.${id}`),
    encode(bytes) {
      const nonce = nextNonce();
      const cipher = createCipheriv(CIPHER, currentKey, nonce);
      return Buffer.concat([header, nonce, cipher.update(bytes), cipher.final(), cipher.getAuthTag()]);
    },
    decode(bytes) {
      const nonceAt = 1 + (bytes[0] ?? 0);
      const textAt = nonceAt + NONCE_BYTES;
      const id = bufferOf(bytes).toString('utf8', 1, nonceAt);
      const key = keys.get(id);
      if (!key) throw new Error('The value is damaged, or its key is not among "keys"');
      try {
        const decipher = createDecipheriv(CIPHER, key, bytes.subarray(nonceAt, textAt), { authTagLength: TAG_BYTES });
        decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
        const plain = decipher.update(bytes.subarray(textAt, -TAG_BYTES));
        // In this mode it adds no bytes, and only checks the tag.
        decipher.final();
        return plain;
      } catch (cause) {
        throw new Error(`The value is damaged, or the key "${id}" is not the one that encrypted it`, { cause });
      }
    },
  };
}
