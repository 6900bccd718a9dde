import { expect } from 'vitest';
import type { StorageFactory } from '../factory.js';
import { listen, readAll } from '../harness/calls.js';
import { job, token } from '../harness/rows.js';
import { eventually, type StoreTest } from '../harness/sandbox.js';

export function notifications(test: StoreTest, factory: StorageFactory): void {
  if (factory.hints === false) {
    test('listening and notifying resolve although no notifications flow', async (store) => {
      await expect(listen(store, token())).resolves.toBeDefined();
      await expect(store.notify('notification')).resolves.toBeUndefined();
    });
    return;
  }

  test('reach every listener unchanged, the sender included', async (store, sandbox) => {
    await store.notify('heard by nobody');
    const listeners = [await listen(store, token()), await listen(await sandbox.connect(), token())];
    for (const { states } of listeners) expect(states.at(-1)).toBe(true);

    const sent = ['plain', `'"\\%_{}:$1 😀 `, '語'.repeat(2000)];
    for (const message of sent) await store.notify(message);
    for (const { messages } of listeners) {
      await eventually(() => expect(messages).toEqual(expect.arrayContaining(sent)));
    }
  });

  test('can travel with an insert, which is safe to repeat', async (store, { storage }) => {
    const { messages } = await listen(store, token());
    const jobs = [job(), job()];
    for (const [index, some] of [jobs.slice(0, 1), jobs.slice(0, 1), jobs.slice(1)].entries()) {
      const message = `notification ${index}`;
      if (storage.notifiesOnInsert) await store.insert(some, undefined, message);
      else await store.insert(some).then(() => store.notify(message));
      await eventually(() => expect(messages).toContain(message));
    }
    expect(await readAll(store, jobs)).toMatchObject(jobs);
  });

  test('do not reach a closed connection or another namespace', async (store, sandbox) => {
    const closing = await sandbox.connect();
    const elsewhere = await (await sandbox.sibling()).connect();
    const [open, closed, foreign] = await Promise.all([store, closing, elsewhere].map((each) => listen(each, token())));
    await closing.close();

    await store.notify('ours');
    await eventually(() => expect(open!.messages).toEqual(['ours']));
    await elsewhere.notify('theirs');
    await eventually(() => expect(foreign!.messages).toEqual(['theirs']));
    expect(closed!.messages).toEqual([]);
  });
}
