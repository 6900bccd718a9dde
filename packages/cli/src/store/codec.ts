import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Codec } from '@nexjob/core';
import { messageOf, UsageError } from '../errors.js';
import { load } from './packages.js';

/** This is no option, since other users of the machine can read a command line. */
const KEYS = 'NEXJOB_ENCRYPTION_KEYS';

async function encryptionWith(list: string): Promise<Codec> {
  const pairs = list
    .split(/[,\n]/)
    .filter((pair) => pair.trim() !== '')
    .map((pair) => pair.split(':').map((part) => part.trim()));
  if (pairs.length === 0 || pairs.some((pair) => pair.length !== 2)) {
    throw new UsageError(`${KEYS} must be id:key pairs with commas between them, the current key first`);
  }
  const { encryption } = await load<typeof import('@nexjob/core')>('@nexjob/core');
  try {
    return encryption({ keys: Object.fromEntries(pairs), current: pairs[0]![0]! });
  } catch (error) {
    throw new UsageError(`${KEYS}: ${messageOf(error)}`);
  }
}

async function exportedBy(path: string): Promise<Codec> {
  if (!existsSync(path)) throw new UsageError(`There is no module at ${path}`);
  const module = await import(pathToFileURL(path).href);
  const codec = module.codec ?? module.default?.codec ?? module.default;
  if (typeof codec?.decode !== 'function') throw new UsageError(`${path} exports no codec, as "codec" or by default`);
  return codec;
}

/** The codec that `--codec` or the environment gives, if any. */
export async function codecFor(path: string | undefined): Promise<Codec | undefined> {
  const keys = process.env[KEYS]?.trim();
  if (path && keys) throw new UsageError(`Give either --codec or ${KEYS}`);
  return path ? exportedBy(path) : keys ? encryptionWith(keys) : undefined;
}
