import { createNexJob, defineJob } from '@nexjob/core';
import { postgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { postgresStorage } from '../src/index.js';
import { clientFor, schemaFor } from './support.js';

const give = defineJob({ name: 'give', execute: (value) => value });
const turn = defineJob({ name: 'turn', ordered: true, execute: (value) => value });
const logger = { debug() {}, info() {}, warn() {}, error: console.error };
const LATER = { delay: '1h' };

describeWith(postgres, 'an instance in a transaction', ({ url }) => {
  describe.each(['READ COMMITTED', 'REPEATABLE READ', 'SERIALIZABLE'])('at %s', (level) => {
    function create(jobs = [give, turn]) {
      const storage = postgresStorage({ connectionString: url, schema: schemaFor(url) });
      const nexjob = createNexJob({ storage, jobs, handleSignals: false, logger });
      onTestFinished(() => nexjob.stop());
      return nexjob;
    }

    /** The query fixes the snapshot. */
    async function begin(tx) {
      await tx.query(`BEGIN ISOLATION LEVEL ${level}; SELECT 1`);
      return tx;
    }

    const commit = async (tx) => expect((await tx.query('COMMIT')).command).toBe('COMMIT');

    test('finds a key that was taken after it began', async () => {
      const nexjob = create();
      await nexjob.counts();
      const tx = await begin(await clientFor(url));
      const { id } = await nexjob.enqueue(give, 1, { idempotencyKey: 'k', ...LATER });
      expect(await nexjob.enqueue(give, 2, { tx, idempotencyKey: 'k' })).toEqual({ id, duplicate: true });
      await commit(tx);
    });

    test.each(['replaced', 'run'])('debounces, or refuses promptly, if the job was %s after it began', async (what) => {
      const nexjob = create();
      await nexjob.start();
      const debounce = { key: 'k', wait: '1h' };
      const { id } = await nexjob.enqueue(give, 1, { debounce });
      const tx = await begin(await clientFor(url));
      if (what === 'replaced') await nexjob.enqueue(give, 2, { debounce });
      else await nexjob.control.runNow(id).then(() => nexjob.waitFor(id));
      const again = nexjob.enqueue(give, 3, { tx, debounce });
      if (level === 'READ COMMITTED') expect(await again).toMatchObject({ duplicate: what === 'replaced' });
      else await expect(again).rejects.toMatchObject({ code: '40001' });
      await commit(tx);
    });

    test('waits for another transaction that has the key', async () => {
      const nexjob = create();
      await nexjob.counts();
      const [first, second] = [await begin(await clientFor(url)), await begin(await clientFor(url))];
      const { id } = await nexjob.enqueue(give, 1, { tx: first, idempotencyKey: 'k' });
      const waiting = nexjob.enqueue(give, 2, { tx: second, idempotencyKey: 'k' });
      await commit(first);
      expect(await waiting).toEqual({ id, duplicate: true });
      await commit(second);
    });

    test('gets a new job, or a prompt refusal, for a key whose job came and went after it began', async () => {
      const nexjob = create();
      await nexjob.start();
      const tx = await begin(await clientFor(url));
      await nexjob.waitFor((await nexjob.enqueue(give, 1, { idempotencyKey: 'k' })).id);
      const again = nexjob.enqueue(give, 2, { tx, idempotencyKey: 'k' });
      if (level === 'READ COMMITTED') expect(await again).toMatchObject({ duplicate: false });
      else await expect(again).rejects.toMatchObject({ code: '40001', message: expect.stringContaining('"k"') });
      await commit(tx);
    });

    test('puts an ordered child behind a parent that is newer than its snapshot', async () => {
      const nexjob = create();
      await nexjob.counts();
      const tx = await begin(await clientFor(url));
      const added = await nexjob.enqueueMany(turn, [1, 2, 3, 4]);
      const child = await nexjob.enqueue(turn, 5, { tx, after: added[3].id });
      await commit(tx);
      await nexjob.start();
      expect(await nexjob.waitFor(child.id, { timeout: '20s' })).toBe(5);
    });

    test('completes a job that has stored progress since it began', async () => {
      const client = await clientFor(url);
      const job = defineJob({
        name: 'complete',
        retry: { maxAttempts: 1 },
        async execute(_, ctx) {
          const tx = await begin(client);
          await ctx.reportProgress(50);
          await ctx.step('step', () => 1);
          await ctx.complete({ tx, result: 'committed' });
          await commit(tx);
          done();
        },
      });
      const done = vi.fn();
      const nexjob = create([job]);
      await nexjob.start();
      expect(await nexjob.waitFor((await nexjob.enqueue(job)).id)).toBe('committed');
      await vi.waitFor(() => expect(done).toHaveBeenCalled(), 10_000);
    });
  });
});
