import { describe } from 'vitest';
import type { StorageFactory } from '../factory.js';
import { storeTest } from '../harness/sandbox.js';
import { bodies } from './bodies.js';
import { claims } from './claim.js';
import { commits } from './commit.js';
import { connections } from './connections.js';
import { formats } from './formats.js';
import { insertAndGet } from './insert.js';
import { lanesAndPartitions } from './lanes.js';
import { model } from './model.js';
import { notes } from './notes.js';
import { notifications } from './notifications.js';
import { oddValues } from './odd-values.js';
import { presence } from './presence.js';
import { promotion } from './promote.js';
import { countsAndPurge } from './purge.js';
import { races } from './races.js';
import { records } from './records.js';
import { searching } from './search.js';
import { settling } from './settle.js';
import { transactions } from './transactions.js';
import { volume } from './volume.js';

/** Declares the tests that call a `Store` directly, with no engine. */
export function describeStore(factory: StorageFactory): void {
  const test = storeTest(factory);
  describe('connections', () => connections(test, factory));
  describe('formats', () => formats(factory));
  describe('insert and get', () => insertAndGet(test));
  describe('claim', () => claims(test));
  describe('settle', () => settling(test));
  describe('commit', () => commits(test));
  describe('promote', () => promotion(test));
  describe('lanes and partitions', () => lanesAndPartitions(test));
  describe('search', () => searching(test));
  describe('counts and purge', () => countsAndPurge(test));
  describe('large bodies', () => bodies(test));
  describe('notes', () => notes(test));
  describe('records', () => records(test));
  describe('odd values', () => oddValues(test));
  describe('notifications', () => notifications(test, factory));
  describe('presence', () => presence(test, factory));
  describe('races', () => races(test, factory));
  if (factory.begin) describe('transactions', () => transactions(test, factory));
  describe('volume', () => volume(test));
  describe('model', () => model(test));
}
