import { once } from 'node:events';
import { type BrokerMessage, defineJob, type Intake, type Storage, type TriggerJob, type Verdict } from '@nexjob/core';
import type { Store } from '@nexjob/core/storage';
import { expect } from 'vitest';
import type { Scenarios, Scene } from './harness/index.js';

/** Starts an instance whose trigger hands over these messages, and gives what became of them. */
function feed(scene: Scene, job: TriggerJob, messages: BrokerMessage[], storage = scene.sandbox.storage) {
  return new Promise<Verdict[]>((resolve, reject) => {
    const trigger = {
      system: 'test',
      source: 'inbox',
      options: { job },
      async run({ store, signal }: Intake) {
        resolve(Promise.all(messages.map(store)));
        await once(signal, 'abort');
      },
    };
    scene.start({ storage, triggers: [trigger] }).catch(reject);
  });
}

/** A storage that stores its first jobs, and then reports an error all the same. */
function losingFirstReply(storage: Storage): Storage {
  let lost = false;
  const lose = <T>(answer: T, jobs: readonly unknown[]) => {
    if (lost || jobs.length === 0) return answer;
    lost = true;
    throw new Error('The reply was lost');
  };
  return {
    name: storage.name,
    transactions: storage.transactions,
    faultOf: (error) => storage.faultOf(error),
    async connect(context) {
      const store = await storage.connect(context);
      const writes: Partial<Store> = {
        insert: async (jobs) => lose(await store.insert(jobs), jobs),
        commit: async (write) => lose(await store.commit(write), write.inserts),
      };
      return new Proxy(store, {
        get: (_, method: keyof Store) => writes[method] ?? store[method]?.bind(store),
      });
    },
  };
}

export function triggers(test: Scenarios): void {
  const echo = defineJob({ name: 'echo', execute: (body: string) => body });

  for (const kind of ['plain', 'identified', 'ordered']) {
    test(`${kind} messages whose reply was lost are stored once`, async (scene) => {
      const job = defineJob({ ...echo, ordered: kind === 'ordered' });
      const messages = ['a', 'b'].map((id) => ({ id, body: id, identity: kind === 'identified' ? id : undefined }));
      expect(await feed(scene, job, messages, losingFirstReply(scene.sandbox.storage))).toEqual(['stored', 'stored']);
      await scene.untilCounts({ succeeded: 2 });
      expect((await scene.client.findJobs()).jobs).toHaveLength(2);
    });
  }

  test('debounced messages make one job, and a redelivery neither replaces nor revives it', async (scene) => {
    const job = defineJob({ ...echo, debounce: { key: () => 'doc', wait: '1h' } });
    const message = (id: string) => ({ id, body: id, identity: id });
    await feed(scene, job, ['a', 'b'].map(message));
    await feed(scene, job, [message('a')]);
    const { jobs } = await scene.client.findJobs();
    expect(jobs).toMatchObject([{ input: 'b', debounce: { count: 2 } }]);
    await scene.client.control.cancelJob(jobs[0]!.id);
    await feed(scene, job, ['a', 'b'].map(message));
    expect((await scene.client.findJobs()).jobs).toMatchObject([{ status: 'cancelled' }]);
  });

  test('odd text in a message is kept, and so are the bytes of a rejected one', async (scene) => {
    const odd = `\0\n\ud800${'é'.repeat(100_000)}`;
    const bytes = Buffer.from([0xff, 0]);
    const fields = { key: odd, orderingKey: odd, headers: { [odd]: odd } };
    await feed(scene, defineJob({ ...echo, ordered: true }), [
      { id: 'bad', identity: `${odd}1`, body: bytes, ...fields },
      { id: odd, identity: `${odd}2`, body: 'a\0b', ...fields },
    ]);
    await scene.untilCounts({ succeeded: 1, failed: 1 });
    const find = async (status: 'succeeded' | 'failed') =>
      scene.client.getJob((await scene.client.findJobs({ status })).jobs[0]!.id);
    expect(await find('succeeded')).toMatchObject({
      result: 'a\0b',
      message: { id: odd, key: odd, headers: fields.headers },
    });
    expect(await find('failed')).toMatchObject({ input: bytes, errors: [{ message: 'The body is not UTF-8 text' }] });
  });
}
