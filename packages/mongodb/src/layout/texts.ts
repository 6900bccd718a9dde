import { groupBy } from '@nexjob/core/storage';
import type { Database, Scope } from '../connection/database.js';
import { SEPARATOR, type TextDocument } from './documents.js';

/** Well within the 16 MiB that a document may have. */
const PIECE_SIZE = 4 * 1024 * 1024;

/** Documents that differ after this many reads are changing, and the snapshot has had time to catch up. */
const MOST_TRIES = 10;

/** Begins the name of a note, which keeps notes apart from `input`, `result` and `value`. */
export const NOTE = 'note:';

/** Texts by owner, then by name. */
export type Texts = Map<string, Map<string, string>>;

/** Cuts a text of any length into documents. */
export function piecesOf(owner: string, name: string, text: string): TextDocument[] {
  const bytes = Buffer.from(text);
  return Array.from({ length: Math.ceil(bytes.length / PIECE_SIZE) || 1 }, (_, piece) => ({
    owner,
    name,
    piece,
    bytes: bytes.subarray(piece * PIECE_SIZE, (piece + 1) * PIECE_SIZE),
  }));
}

/** Reads the texts of these owners whose names match. */
export async function readTexts({ texts, within }: Scope, owners: string[], name: RegExp): Promise<Texts> {
  const found = await texts.find({ owner: { $in: owners }, name }, within).toArray();
  const joined: Texts = new Map(owners.map((owner) => [owner, new Map()]));
  for (const pieces of groupBy(found, (text) => text.owner + SEPARATOR + text.name).values()) {
    const bytes = Buffer.concat(pieces.sort((a, b) => a.piece - b.piece).map((piece) => piece.bytes));
    joined.get(pieces[0]!.owner)!.set(pieces[0]!.name, bytes.toString());
  }
  return joined;
}

/** Reads documents, and the named texts of those that `need` them, as they all were at one moment. */
export async function withTexts<T extends { _id: string; revision: string }>(
  database: Database,
  scope: Scope,
  read: (scope: Scope) => Promise<T[]>,
  { need, names }: { need: (document: T) => boolean; names: RegExp },
): Promise<[T[], Texts]> {
  for (let tries = 1; ; tries++) {
    const documents = await read(scope);
    const owners = documents.filter(need).map(({ _id }) => _id);
    if (owners.length === 0) return [documents, new Map()];
    if (scope.within.session) return [documents, await readTexts(scope, owners, names)];
    const answer = await database.snapshot((snapshot) => withTexts(database, snapshot, read, { need, names }));
    // A snapshot can be a little older than a plain read before it, and a job must not seem to go back.
    const revisions = new Map(answer[0].map(({ _id, revision }) => [_id, revision]));
    if (tries === MOST_TRIES || documents.every(({ _id, revision }) => revisions.get(_id) === revision)) return answer;
  }
}
