import { expect, test } from 'vitest';
import { parent } from './fixtures/parent.mjs';
import { echo, file, open } from './support.js';

test('isolated parents that outnumber the workers, and wait for their children, all finish', async () => {
  const { path } = file();
  const nexjob = open(path, { jobs: [parent, echo], workers: 1 });
  const numbers = [1, 2, 3, 4, 5];
  const made = await nexjob.enqueueMany(
    parent,
    numbers.map((number) => ({ path, number })),
  );
  await nexjob.start();
  expect(await Promise.all(made.map(({ id }) => nexjob.waitFor(id)))).toEqual(numbers);
}, 60_000);
