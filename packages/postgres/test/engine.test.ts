import { createNexJob, defineJob } from '@nexjob/core';
import { postgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { expect, onTestFinished, test } from 'vitest';
import { postgresStorage } from '../src/index.js';
import { libraries } from './orms.js';
import { contextWith, schemaFor, sql } from './support.js';

describeWith(postgres, 'the engine', ({ url }) => {
  test.each(Object.keys(libraries))('enqueues and completes a job in transactions of %s', async (name) => {
    const { transaction, wrap, close } = await libraries[name](url);
    onTestFinished(close);
    const schema = schemaFor(url);
    const charge = defineJob({
      name: 'charge',
      execute: (amount, ctx) =>
        transaction(async (tx, run) => {
          await run(`INSERT INTO ${schema}.charges VALUES (${amount})`);
          await ctx.complete({ tx: wrap(tx), result: 'charged' });
        }),
    });
    const storage = postgresStorage({ connectionString: url, schema });
    // Only the notification at the commit can wake the worker in time.
    const nexjob = createNexJob({ storage, jobs: [charge], logger: contextWith().logger, pollingInterval: '1h' });
    onTestFinished(() => nexjob.stop());
    await nexjob.start();
    await sql(url, `CREATE TABLE ${schema}.charges (amount integer)`);

    const answers = [];
    await transaction(async (tx) => {
      for (const _ of [1, 2]) answers.push(await nexjob.enqueue(charge, 5, { tx: wrap(tx), idempotencyKey: 'order' }));
    });
    expect(answers[1]).toEqual({ id: answers[0].id, duplicate: true });
    expect(await nexjob.waitFor(answers[0].id, { timeout: '20s' })).toBe('charged');
    expect(await sql(url, `SELECT amount FROM ${schema}.charges`)).toEqual([{ amount: 5 }]);
  });
});
