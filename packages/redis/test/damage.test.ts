import { randomUUID } from 'node:crypto';
import { createNexJob } from '@nexjob/core';
import { redisStorage } from '@nexjob/redis';
import { startRedis } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { describe, expect, onTestFinished, test } from 'vitest';
import { clientOf, newClaim, newJobs, open } from './support.js';

const DAMAGES = {
  'a row that is gone': (admin, base, id) => admin.hdel(`${base}job-rows`, id),
  'a row of other text': (admin, base, id) => admin.hset(`${base}job-rows`, id, 'nonsense'),
  'a row with separators of its own': (admin, base, id) => admin.hset(`${base}job-rows`, id, 'a\0b\0c\0'),
  'a status of other text': (admin, base, id) => admin.hset(`${base}job-statuses`, id, 'nonsense'),
  'a status with separators of its own': (admin, base, id) => admin.hset(`${base}job-statuses`, id, 'a\0b\x1fc\0'),
};

const brief = (jobs) => jobs.map(({ id, input }) => [id, input]);

describeWith(startRedis, 'damage', ({ url }) => {
  async function storeWith(count, state) {
    const prefix = randomUUID();
    const { store } = await open({ url, prefix });
    const jobs = newJobs(count, { state }).map((job, index) => ({ ...job, input: String(index) }));
    await store.insert(jobs);
    return { store, jobs, prefix, base: `{${prefix}}:`, admin: clientOf(url) };
  }

  describe.each(Object.entries(DAMAGES))('%s', (_, damage) => {
    test.each(['claim', 'promotion', 'search'])('fails that job alone in a %s', async (call) => {
      const { store, jobs, prefix, base, admin } = await storeWith(5, call === 'promotion' ? 'scheduled' : 'enqueued');
      const [{ id }] = jobs.splice(1, 1);
      await damage(admin, base, id);
      if (call === 'promotion') await store.promote(['q'], 9, 9);
      const found =
        call === 'search'
          ? (await store.search({ queue: 'q', state: 'enqueued', limit: 4 })).jobs
          : (await store.claim(newClaim(9)))[0];
      expect(brief(found)).toEqual(brief(jobs));

      const nexjob = createNexJob({ storage: redisStorage({ url, prefix, migrate: false }) });
      onTestFinished(() => nexjob.stop());
      expect(await nexjob.findJobs({ status: 'failed' })).toMatchObject({ jobs: [{ id }] });
      expect(JSON.stringify(await nexjob.getJob(id))).toContain('damaged');
      expect(await admin.hkeys(`${base}damaged`)).toEqual([id]);
    });
  });

  test.each([
    ['is gone', (admin, key) => admin.del(key)],
    ['has a row too many', (admin, key) => admin.setrange(key, 3, '\0')],
  ])('a pack that %s fails its own jobs, and hands out none with the wrong input', async (_, damage) => {
    const { store, base, admin } = await storeWith(20, 'enqueued');
    await damage(admin, (await admin.keys(`${base}pack:*`))[0]);
    const others = newJobs(9);
    await store.insert(others);
    const claimed = [await store.claim(newClaim(10)), await store.claim(newClaim(99))].flat(2);
    expect(brief(claimed)).toEqual(brief(others));
    expect(await store.counts()).toContainEqual({ queue: 'q', state: 'failed', count: 20 });
  });
});
