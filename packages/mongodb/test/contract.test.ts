import { mongoStorage } from '@nexjob/mongodb';
import { describeStorage } from '@nexjob/storage-contract';
import { mongodb } from '@nexjob/test-servers';
import { describeWith } from '@nexjob/test-servers/vitest';
import { MongoClient } from 'mongodb';
import { afterAll } from 'vitest';
import { newDatabase } from './support.js';

// A test's last node can be killed in a transaction. Its database cannot be dropped until the server ends that, which
// by default takes longer than the clean-up may.
const SHORT_TRANSACTIONS = ['--setParameter', 'transactionLifetimeLimitSeconds=30'];
// The server refuses a longer pipeline in any command of the suite, as Atlas's Free and Flex clusters do.
const FEW_STAGES = ['--setParameter', 'internalPipelineLengthLimit=50'];
const server = () => mongodb({ args: [...SHORT_TRANSACTIONS, ...FEW_STAGES] });

describeWith(server, 'on MongoDB', ({ url }) => {
  const client = new MongoClient(url);
  afterAll(() => client.close());

  describeStorage({
    create() {
      const options = { url, database: newDatabase() };
      return { options, storage: mongoStorage(options), cleanUp: () => client.db(options.database).dropDatabase() };
    },
    recipe: ({ options }) => ({
      module: new URL('../dist/index.js', import.meta.url).href,
      exportName: 'mongoStorage',
      options,
    }),
    async begin() {
      const tx = client.startSession();
      tx.startTransaction();
      const end = (how) => () => tx[how]().finally(() => tx.endSession());
      return { tx, commit: end('commitTransaction'), rollback: end('abortTransaction') };
    },
  });
});
