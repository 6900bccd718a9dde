/**
 * The functions that the store calls. Rewriting a wide row and its index entries is what a queue spends most of its
 * time on, so a job that runs once and ends has its row in `jobs` written once. Narrow tables say what became of it:
 *
 *   insert             a row in `jobs`, and one in `ready` or `scheduled`
 *   promote            the row in `scheduled` becomes one in `ready`
 *   claim              the row in `ready` goes, and one row in `claims` lists the whole batch
 *   plain finish       the id leaves its claim, and a row in `finished` says how it ended
 *
 * Every other change goes through `move_jobs`, which locks and rewrites the row in `jobs`.
 */

import { digest } from '../names.js';
import { claims } from './claims.js';
import { commits } from './commits.js';
import { finished } from './finished.js';
import { inserts } from './inserts.js';
import { moves } from './moves.js';
import { promotion } from './promotion.js';
import { reads } from './reads.js';
import { records } from './records.js';
import { search } from './search.js';

/**
 * Ends the name of each function and type in `source` with a hash of all of it. Releases whose functions differ in any
 * way therefore never share a name, and can use one schema side by side.
 */
function versioned(source: string) {
  const suffix = digest(source).toString('hex', 0, 4);
  const nameOf = (plainName: string) => `${plainName}_${suffix}`;
  const plainNames = source.match(/(?<=CREATE (?:FUNCTION|PROCEDURE|TYPE) )\w+/g)!;
  const sql = source
    .replace(new RegExp(`\\b(?:${plainNames.join('|')})\\b`, 'g'), nameOf)
    .replace(/CREATE (?=FUNCTION|PROCEDURE)/g, 'CREATE OR REPLACE ');
  return { sql, nameOf, names: plainNames.map(nameOf) };
}

/** This release's functions. Their SQL runs as a migration's does, and is safe to run again. */
export const FUNCTIONS = versioned(
  [finished, inserts, claims, records, moves, commits, promotion, reads, search].join(''),
);
