import { MongoBackend } from '@agendajs/mongo-backend';
import { Agenda } from 'agenda';
import { MongoClient } from 'mongodb';
import { namespace } from '../workload/jobs.mjs';

const name = 'bench';

export async function connect({ url, workers }) {
  const client = new MongoClient(url, { writeConcern: { w: 'majority' } });
  const mongo = client.db(namespace);
  const jobs = mongo.collection('agendaJobs');
  const agenda = new Agenda({
    backend: new MongoBackend({ mongo }),
    processEvery: 50,
    maxConcurrency: workers,
    defaultConcurrency: workers,
  });
  await agenda.ready;

  const enqueue = (input) => agenda.create(name, input).schedule(new Date()).save();
  return {
    enqueue,
    // Agenda has no call that stores many jobs of one name.
    enqueueMany: (inputs) => Promise.all(inputs.map(enqueue)),
    work(handle) {
      agenda.define(name, async (job) => handle(job.attrs.data));
      return agenda.start();
    },
    isProcessing: async () => (await jobs.findOne({ name, lockedAt: { $type: 'date' } })) !== null,
    async counts() {
      const succeeded = await jobs.countDocuments({ lastFinishedAt: { $type: 'date' }, failedAt: null });
      return { succeeded, other: (await jobs.countDocuments()) - succeeded };
    },
    async close() {
      await agenda.stop();
      await client.close();
    },
  };
}
