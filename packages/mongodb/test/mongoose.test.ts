import { createNexJob } from '@nexjob/core';
import { mongodb } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import mongoose from 'mongoose';
import { expect, onTestFinished, test } from 'vitest';
import { mongoStorage } from '../src/index.js';
import { scratchOn, silent } from './support.js';

describeWith(mongodb, "Mongoose's session", ({ url }) => {
  test('commits and rolls back a job with a document', async () => {
    const { database } = scratchOn(url);
    const nexjob = createNexJob({ storage: mongoStorage({ url, database }), logger: silent });
    onTestFinished(() => nexjob.stop());
    const connection = await mongoose.createConnection(url, { dbName: database }).asPromise();
    onTestFinished(() => connection.close());
    const Order = connection.model('Order', new mongoose.Schema({ item: String }));
    await Order.init();

    const order = (item) =>
      connection.transaction(async (session) => {
        await new Order({ item }).save({ session });
        await nexjob.enqueue('ship', item, { queue: 'q', idempotencyKey: item, tx: session });
        if (item === 'sold out') throw new Error(item);
      });
    await order('book');
    await expect(order('sold out')).rejects.toThrow('sold out');

    expect(await Order.distinct('item')).toEqual(['book']);
    expect((await nexjob.findJobs()).jobs.map(({ input }) => input)).toEqual(['book']);
  });
});
