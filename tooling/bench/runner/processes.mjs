import { fork } from 'node:child_process';
import { once } from 'node:events';

/**
 * Starts a fresh process that runs tasks for one library on one store.
 * A task is an exported function `(bench, args)`; its arguments and result cross as messages.
 */
export function startProcess(settings, forkOptions) {
  const child = fork(new URL('./child.mjs', import.meta.url), [JSON.stringify(settings)], {
    execArgv: [],
    serialization: 'advanced',
    // Standard output is for the report alone, so whatever a library prints goes to standard error.
    stdio: ['ignore', 2, 2, 'ipc'],
    ...forkOptions,
  });
  const exited = once(child, 'exit').then(([code, signal]) => signal ?? code);

  return {
    /** Runs `task`, which the module at `moduleUrl` exports. One call at a time. */
    async call(moduleUrl, task, args) {
      child.send({ moduleUrl, name: task.name, args });
      const [reply] = await Promise.race([
        once(child, 'message'),
        exited.then((status) => [{ error: new Error(`The process ended (${status}) during ${task.name}.`) }]),
      ]);
      if (reply.error) throw reply.error;
      return reply.value;
    },
    async end() {
      if (child.connected) child.send('end');
      await exited;
    },
  };
}

/** The task that takes one sample of a scenario, which the module at `moduleUrl` declares. */
export async function sample(bench, moduleUrl) {
  return (await import(moduleUrl)).scenarios[bench.scenario].measure(bench);
}

/** Runs one task in a process of its own, which has ended by the time this resolves. */
export async function runInProcess(settings, moduleUrl, task, args, forkOptions) {
  const child = startProcess(settings, forkOptions);
  try {
    return await child.call(moduleUrl, task, args);
  } finally {
    await child.end();
  }
}
