import { redisStorage } from '@nexjob/redis';
import { Cluster } from 'ioredis';

/** A storage that a child process can build from JSON. Each connection has a client, which ends with it. */
export function clusterStorage({ addresses, prefix }) {
  const storageOn = (client) => redisStorage({ client, prefix });
  const newClient = () => new Cluster(addresses, { lazyConnect: true });
  return {
    ...storageOn(newClient()),
    async connect(context) {
      const client = newClient();
      const store = await storageOn(client)
        .connect(context)
        .catch((error) => {
          client.disconnect();
          throw error;
        });
      const close = store.close.bind(store);
      store.close = () => close().finally(() => client.disconnect());
      return store;
    },
  };
}
