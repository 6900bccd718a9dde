import { MongoClient } from 'mongodb';
import { namespace } from '../workload/jobs.mjs';

export const title = 'MongoDB';

export const start = (testServers) => testServers.mongodb();

async function connected(url, use) {
  const client = new MongoClient(url);
  try {
    return await use(client);
  } finally {
    await client.close();
  }
}

/** The version, and the settings that bear on speed. */
export const describe = (url) =>
  connected(url, async (client) => {
    const { version } = await client.db('admin').command({ buildInfo: 1 });
    const { hosts } = await client.db('admin').command({ hello: 1 });
    return `MongoDB ${version} (replica set of ${hosts.length}, majority writes)`;
  });

/** Writes a checkpoint now, so that none is due during a measurement. */
export const settle = (url) => connected(url, (client) => client.db('admin').command({ fsync: 1 }));

/** Removes the last measurement's database. */
export async function reset(url) {
  await connected(url, (client) => client.db(namespace).dropDatabase());
  await settle(url);
}
