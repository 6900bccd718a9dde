/** `@nexjob/mongodb`: NexJob's storage on MongoDB. */

import { prepareSchema, type Storage } from '@nexjob/core/storage';
import { Database } from './connection/database.js';
import { connectionFailure, MongoFault } from './connection/faults.js';
import { type MongoStorageOptions, readOptions } from './options.js';
import { checkServer, schemaOf } from './schema.js';
import { storeOn } from './store.js';

export type { MongoStorageOptions };

/** Keeps jobs in a MongoDB replica set, in four collections of their own. It connects on first use. */
export function mongoStorage(options: MongoStorageOptions): Storage {
  const settings = readOptions(options);
  return {
    name: 'mongodb',
    transactions: true,
    faultOf: (error) => (error instanceof MongoFault ? error.outcome : undefined),
    async connect(context) {
      const database = new Database(settings, context.timeout);
      try {
        await checkServer(database);
        await prepareSchema(schemaOf(database, settings.migrate), context);
        return storeOn(database);
      } catch (error) {
        await database.close();
        throw connectionFailure(error, database.address);
      }
    },
  };
}
