import { randomInt } from 'node:crypto';
import { parseArgs } from 'node:util';
import { ConfigurationError, checkOptions } from '@nexjob/core/storage';
import * as v from 'valibot';
import { compareSnapshots, runEndurance } from './endurance/run.js';
import { runChaos } from './faults/run.js';
import { CASES } from './recovery/cases.js';
import { type CaseName, runRecovery } from './recovery/run.js';
import { runAtScale } from './scale/run.js';
import type { StoreName } from './stores/sites.js';

const STORES: StoreName[] = ['postgres', 'redis', 'mongodb', 'sqlite'];

const number = v.pipe(v.string(), v.transform(Number), v.number('must be a number'), v.finite('must be finite'));
const positive = v.pipe(number, v.gtValue(0, 'must be greater than zero'));
const count = (least: number) =>
  v.pipe(number, v.integer('must be a whole number'), v.minValue(least, `must be at least ${least}`));
const someOf = <const TName extends string>(names: TName[], usual = names) =>
  v.optional(
    v.pipe(
      v.string(),
      v.transform((list) => list.split(',').map((name) => name.trim())),
      v.array(v.picklist(names, `must be some of ${names.join(', ')}`)),
    ),
    usual.join(),
  );

async function inTurn<T>(items: readonly T[], run: (item: T) => Promise<boolean>): Promise<boolean> {
  let passed = true;
  for (const item of items) passed = (await run(item)) && passed;
  return passed;
}

async function main(): Promise<boolean> {
  const text = { type: 'string' } as const;
  const texts = {
    store: text,
    jobs: text,
    faults: text,
    seed: text,
    case: text,
    nodes: text,
    minutes: text,
    rate: text,
  };
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { ...texts, snapshot: { type: 'boolean' } },
  });
  const command = positionals.join(' ');
  const flags = <TFields extends v.ObjectEntries>(fields: TFields) =>
    checkOptions(command || 'chaos', v.strictObject(fields), { ...values });

  if (command === '') {
    const options = flags({
      store: someOf([...STORES, 'postgres-failover', 'mongodb-failover'], STORES),
      jobs: v.optional(count(1), '10000'),
      faults: v.optional(count(0), '18'),
      seed: v.optional(v.string(), String(randomInt(2 ** 32))),
    });
    return inTurn(options.store, (store) => runChaos(store, options));
  }
  if (command === 'recovery') {
    const store = someOf<StoreName>([...STORES, 'postgres-failover', 'mongodb-failover', 'redis-failover']);
    const options = flags({ store, case: someOf(Object.keys(CASES) as CaseName[]) });
    return runRecovery(options.store, options.case);
  }
  if (command === 'scale') {
    const options = flags({
      store: someOf(['postgres', 'redis', 'mongodb'], ['postgres', 'redis']),
      nodes: v.optional(count(1), '100'),
      jobs: v.optional(count(1), '10000'),
      seed: v.optional(v.string(), String(randomInt(2 ** 32))),
    });
    return inTurn(options.store, (store) => runAtScale(store, options));
  }
  if (command !== 'endurance') throw new ConfigurationError(`"${command}" is not recovery, scale or endurance`);
  const length = { minutes: v.optional(positive, '20'), rate: v.optional(positive, '5000') };
  if (values.snapshot) {
    await compareSnapshots(flags({ ...length, snapshot: v.boolean(), store: someOf(['postgres']) }));
    return true;
  }
  const options = flags({ ...length, store: someOf(['postgres', 'redis']) });
  return inTurn(options.store, (store) => runEndurance(store, options));
}

// Exiting, unlike dying of a signal, takes the children along.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(130));
const passed = await main().catch((error) => {
  const misuse = error instanceof ConfigurationError || /^ERR_PARSE_ARGS/.test(error.code);
  console.error(misuse ? error.message : error);
});
process.exit(passed ? 0 : 1);
