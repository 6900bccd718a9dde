import { createNexJob, defineJob, encryption } from '@nexjob/core';
import { postgres } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { DataSource, EntitySchema } from 'typeorm';
import { expect, onTestFinished, test } from 'vitest';
import { postgresStorage } from '../src/index.js';
import { schemaFor, sql } from './support.js';

class Payment {}

const columns = {
  id: { type: 'int', primary: true, generated: true },
  card: { type: 'text' },
  paidAt: { type: 'timestamptz', createDate: true },
};

describeWith(postgres, 'an application with TypeORM', ({ url }) => {
  test('saves an entity once in a step, and with encryption the tables hold none of it', async () => {
    const [own, schema] = [schemaFor(url), schemaFor(url)];
    await sql(url, `CREATE SCHEMA ${own}`);
    const entities = [new EntitySchema({ name: 'Payment', target: Payment, columns })];
    const db = await new DataSource({ type: 'postgres', url, schema: own, entities, synchronize: true }).initialize();
    onTestFinished(() => db.destroy());
    const payments = db.getRepository(Payment);
    const charge = defineJob({
      name: 'charge',
      async execute(payment, ctx) {
        const saved = await ctx.step('charge', () => payments.save(payments.create(payment)));
        if (ctx.attempt === 1) await payments.query('SELECT $1::int', [saved.card]);
        return saved;
      },
    });
    const nexjob = createNexJob({
      storage: postgresStorage({ connectionString: url, schema }),
      codec: encryption({ keys: { a: Buffer.alloc(32) }, current: 'a' }),
      logger: { debug() {}, info() {}, warn() {}, error() {} },
      jobs: [charge],
      retryDelay: () => 0,
      handleSignals: false,
    });
    onTestFinished(() => nexjob.stop());
    await nexjob.start();

    const { id } = await nexjob.enqueue(charge, payments.create({ card: 'SECRET' }));
    expect(await nexjob.waitFor(id)).toStrictEqual({ id: 1, card: 'SECRET', paidAt: expect.any(Date) });
    expect(await payments.count()).toBe(1);
    expect((await nexjob.getJob(id)).errors).toMatchObject([
      { code: '22P02', message: expect.stringMatching('SECRET') },
    ]);

    const tables = await sql(url, 'SELECT tablename FROM pg_tables WHERE schemaname = $1', [schema]);
    const rows = await Promise.all(
      tables.map(({ tablename }) => sql(url, `SELECT t::text FROM ${schema}.${tablename} t`)),
    );
    expect(JSON.stringify(rows)).toContain('aes-256-gcm.a');
    expect(JSON.stringify(rows)).not.toContain('SECRET');
  });
});
