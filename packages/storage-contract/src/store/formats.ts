import { prepareSchema, type Schema, type Store } from '@nexjob/core/storage';
import { expect } from 'vitest';
import type { StorageFactory } from '../factory.js';
import { apply } from '../harness/calls.js';
import { storeContext } from '../harness/context.js';
import { record, token } from '../harness/rows.js';
import { type Sandbox, sandboxTest } from '../harness/sandbox.js';

/** Connects, and gives the schema that the provider handed to core. */
async function connect(sandbox: Sandbox): Promise<{ store: Store; schema: Schema }> {
  let schema: Schema | undefined;
  const store = await sandbox.storage.connect({
    ...storeContext,
    prepare(given) {
      schema = given;
      return prepareSchema(given, storeContext);
    },
  });
  sandbox.defer(() => store.close());
  return { store, schema: schema ?? expect.fail('`connect` must call `prepareSchema` with its context.') };
}

export function formats(factory: StorageFactory): void {
  sandboxTest(factory, "a new store has its package's format, and lacks nothing", async (sandbox) => {
    const { store, schema } = await connect(sandbox);
    const { migrations } = schema;
    const expected = { format: migrations.length, oldestUsable: migrations.findLastIndex((each) => each.breaking) + 1 };
    expect(await schema.format()).toEqual(expected);
    expect((await store.pulse([])).format).toEqual(expected);
    expect(await schema.missing(migrations.length)).toEqual([]);
  });

  sandboxTest(factory, 'twenty may apply one migration at once, and a late one changes nothing', async (sandbox) => {
    const connections = await Promise.all(Array.from({ length: 20 }, () => connect(sandbox)));
    const { store, schema } = connections[0]!;
    const own = await schema.format();
    const additive = { ...own, format: own.format + 1 };
    await Promise.all(connections.map((each) => each.schema.apply([], additive)));
    expect((await store.pulse([])).format).toEqual(additive);

    const breaking = { format: own.format + 2, oldestUsable: own.format + 2 };
    await schema.apply([], breaking);
    await schema.apply([], additive);
    await schema.apply(schema.migrations.at(-1)!.steps, own);
    expect(await schema.format()).toEqual(breaking);
    expect((await store.pulse([])).format).toEqual(breaking);
  });

  sandboxTest(factory, "the nodes' records are read with the store's clock", async (sandbox) => {
    const { store, schema } = await connect(sandbox);
    expect((await schema.nodes()).values).toEqual([]);
    const values = ['{"host":"é"}', '{"pid":2}'];
    await apply(store, { records: [record('k'), ...values.map((value) => record(token(), { kind: 'node', value }))] });
    const { now } = await store.pulse([]);
    const nodes = await schema.nodes();
    expect(nodes.values.toSorted()).toEqual(values);
    expect(Math.abs(nodes.now - now)).toBeLessThan(30_000);
  });
}
