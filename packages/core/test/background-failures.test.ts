import { expect, test } from 'vitest';
import { BackgroundFailures } from '../src/engine/background-failures.js';
import { StorageUnavailableError } from '../src/errors.js';
import { mockLogger } from './harness.js';
import { SECOND } from './simulated.js';

test.each([
  ['three brief outages stop showing soon after the last', new StorageUnavailableError('gone', 'unknown'), 0],
  ['any other failure shows until its next round is overdue', new Error('refused'), 1],
])('%s', (_, error, shown) => {
  let elapsed = 0;
  const failures = new BackgroundFailures({ elapsed: () => elapsed }, mockLogger(), 10 * SECOND);
  for (elapsed of [0, 100 * SECOND, 200 * SECOND]) failures.add(error, 'waiting in a job');
  expect(failures.ongoing).toHaveLength(1);
  elapsed += 30 * SECOND;
  expect(failures.ongoing).toHaveLength(shown);
});
