// The entry point of every process that loads a library.
import { registerHooks } from 'node:module';
import { runInProcess, startProcess } from './processes.mjs';

// The workspace's better-sqlite3 is compiled for its own Node. Here every library shares this install's copy.
const ownSqlite = import.meta.resolve('better-sqlite3');
registerHooks({ resolve: (name, context, next) => next(name === 'better-sqlite3' ? ownSqlite : name, context) });

/** What a task is given. `size` is this library's entry in the scenario's `sizes`, times `--scale`. */
function benchOf(settings) {
  const { store, url, library, workers } = settings;
  const server = () => import(`../stores/${store}.mjs`);
  return {
    ...settings,
    /** The store's file in stores/. */
    server,
    /** Connects the library under test; see libraries/nexjob.mjs for what an adapter offers. */
    async connect(options) {
      const adapter = await import(`../libraries/${library}.mjs`);
      return adapter.connect({ store, url, workers, ...options });
    },
    /** Lets the server finish with what has been written so far, ahead of a timing. */
    settleStore: async () => (await server()).settle(url),
    with: (changes) => benchOf({ ...settings, ...changes }),
    elsewhere: (moduleUrl, task, args) => runInProcess(settings, moduleUrl, task, args),
    startProcess: () => startProcess(settings),
  };
}

const bench = benchOf(JSON.parse(process.argv[2]));

process.on('disconnect', () => process.exit(1));
process.on('message', async (message) => {
  if (message === 'end') process.exit(0);
  try {
    const tasks = await import(message.moduleUrl);
    process.send({ value: await tasks[message.name](bench, message.args) });
  } catch (error) {
    process.send({ error });
  }
});
