import { randomUUID } from 'node:crypto';
import { currentJob, declareJob, defineJob, defineSignal } from '@nexjob/core';
import { type } from 'arktype';
import mongoose from 'mongoose';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { create, run, start } from '../harness.js';

const user = { id: '7', email: 'ada@example.com', passwordHash: 'hunter2' };
const picked = { id: '7', email: 'ada@example.com' };
const fields = z.object({ id: z.string(), email: z.string() });

class Box {
  #content;
  constructor(content) {
    this.#content = content;
  }
  open() {
    return this.#content;
  }
}

test.each([
  ['zod', fields, user, picked],
  ['valibot', v.object({ id: v.string(), email: v.string() }), user, picked],
  ['arktype', type({ '+': 'delete', id: 'string.numeric.parse', email: 'string' }), user, picked],
  ['an asynchronous check', fields.refine(async () => true), user, picked],
  ['a list', z.object({ users: z.array(fields) }), { users: [user, { ...user }] }, { users: [picked, picked] }],
  ['a map', z.map(z.string(), fields), new Map([['a', user]]), new Map([['a', picked]])],
  ['a union', z.union([z.object({ team: z.string() }), fields]), user, picked],
  ['a transform of a field', z.object({ id: z.string().transform(Number) }), user, { id: '7' }],
  ['a renaming transform', fields.transform(({ id, email }) => ({ key: id, to: email })), user, picked],
  ['a transform to text', z.object({ user: fields }).transform(({ user }) => user.id), { user }, { user: picked }],
  ['a random default', fields.extend({ ref: z.string().default(randomUUID) }), user, picked],
  [
    'a transform that hides an optional field',
    z.object({ id: z.string(), email: z.string().optional() }).transform((all) => ({ id: all.id, box: new Box(all) })),
    user,
    picked,
  ],
  [
    'a part that is handed on whole',
    z.object({ data: z.custom((data) => data.id) }).transform(({ data }) => ({ renamed: data })),
    { data: user, extra: 1 },
    { data: user },
  ],
  ['a loose schema', z.looseObject({ id: z.string() }), user, user],
])('with %s, only the fields that the schema keeps are stored', async (_, schema, given, stored) => {
  const job = defineJob({ name: 'job', input: schema, output: schema, execute: () => given });
  const before = structuredClone(given);
  const nexjob = await start({ jobs: [job] });
  const { id } = await nexjob.enqueue(job, given);
  expect(await nexjob.waitFor(id)).toStrictEqual(stored);
  expect((await nexjob.getJob(id)).input).toStrictEqual(stored);
  expect(given).toStrictEqual(before);
});

test('stripping an input does not let later calls overtake it', async () => {
  const ids = [];
  const job = defineJob({ name: 'job', input: fields, ordered: true, execute: ({ id }) => ids.push(id) });
  const nexjob = await start({ jobs: [job] });
  await Promise.all([run(nexjob, job, user), run(nexjob, job, { id: '8', email: '' })]);
  expect(ids).toEqual(['7', '8']);
});

test("nor is a field that a signal's schema strips", async () => {
  const joined = defineSignal({ name: 'joined', data: fields });
  const job = defineJob({
    name: 'job',
    execute: (_, ctx) => ctx.waitForSignal('wait', defineSignal({ name: 'joined' })),
  });
  const nexjob = await start({ jobs: [job] });
  const { id } = await nexjob.enqueue(job);
  await nexjob.sendSignal(joined, user, { key: id });
  expect(await nexjob.waitFor(id)).toEqual({ data: picked });
});

test('an input is checked in its stored form', async () => {
  const id = new mongoose.Types.ObjectId();
  const nexjob = create();
  const byText = await nexjob.enqueue(declareJob({ name: 'text', input: z.string() }), id);
  expect((await nexjob.getJob(byText.id)).input).toBe(id.toHexString());
  const byClass = declareJob({ name: 'class', input: z.instanceof(mongoose.Types.ObjectId) });
  await expect(nexjob.enqueue(byClass, id)).rejects.toThrow('is invalid');
});

test('a check that meets an outage fails one attempt', async () => {
  const input = z
    .string()
    .refine(async () => currentJob()?.attempt !== 1 || Promise.reject(new Error('connection refused')));
  const job = defineJob({ name: 'job', input, execute: (text, ctx) => [text, ctx.attempt] });
  expect(await run(await start({ jobs: [job], retryDelay: () => 0 }), job, 'a')).toEqual(['a', 2]);
});
