import { claims } from './claims.js';
import { commits } from './commits.js';
import { history } from './history.js';
import { inserts } from './inserts.js';
import { moves } from './moves.js';
import { reads } from './reads.js';
import { records } from './records.js';
import { search } from './search.js';
import { tables } from './tables.js';
import { upkeep } from './upkeep.js';

/** The SQL of each version of the schema, oldest first. It runs with that schema alone on the search path. */
export const MIGRATIONS: readonly string[] = [
  [tables, history, inserts, claims, records, moves, commits, upkeep, reads, search].join(''),
];
