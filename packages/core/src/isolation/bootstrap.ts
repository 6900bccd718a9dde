/** The environment variable that carries a child's `Launch`. The child removes it, so its descendants do not see it. */
export const LAUNCH_VARIABLE = 'NEXJOB_ISOLATION';

/** Where a child's bootstrap and the copy of NexJob that its entry loads find each other. */
export const BOOT_KEY = 'nexjob.isolation';

/** The descriptor of a pipe whose closing kills the child, and on which a dying child says why. */
export const WATCHDOG_PIPE = 4;

/** What a child is started for. */
export interface Launch {
  readonly entry: string;
  readonly name: string;
  readonly maxMemory: number | undefined;
}

/** What the bootstrap leaves under `BOOT_KEY`. */
export interface Boot extends Launch {
  /** Filled in by NexJob: serves the job, given the entry's exports or the job itself. */
  serve?: (exported: object) => void;
  /** Starts counting memory from here. */
  loaded(): void;
}

/**
 * What a child runs first. It is text so that bundlers neither lose nor rewrite it, and it holds only what must work
 * before the entry has loaded or while the job blocks the main thread. That is why the watchdog has its own thread.
 */
export const BOOTSTRAP = `(() => {
  const launch = JSON.parse(process.env.${LAUNCH_VARIABLE});
  delete process.env.${LAUNCH_VARIABLE};

  function die(crashReason, exiting) {
    const fs = require('node:fs');
    const attempt = (work) => { try { return work(); } catch { return []; } };
    if (crashReason) attempt(() => fs.writeSync(${WATCHDOG_PIPE}, crashReason.slice(0, 1500)));
    if (process.platform === 'win32') {
      if (!exiting) require('node:child_process').spawnSync('taskkill', ['/pid', String(process.pid), '/t', '/f']);
      return;
    }
    // Browsers and the like are started in groups of their own, so the tree is walked where Linux shows it.
    const childrenOf = (pid) => attempt(() => fs.readdirSync('/proc/' + pid + '/task')).flatMap((task) =>
      attempt(() => fs.readFileSync('/proc/' + pid + '/task/' + task + '/children', 'utf8').match(/\\d+/g) ?? []));
    const tree = childrenOf(process.pid);
    for (const pid of tree) tree.push(...childrenOf(pid));
    for (const pid of tree) for (const target of [-pid, +pid]) attempt(() => process.kill(target, 'SIGKILL'));
    if (!exiting) process.kill(-process.pid, 'SIGKILL');
  }

  function watch(die) {
    const watchdogPipe = new (require('node:net').Socket)({ fd: ${WATCHDOG_PIPE} });
    watchdogPipe.on('end', () => die()).on('error', () => die()).resume();
    require('node:worker_threads').parentPort.once('message', ({ rss, maxMemory }) => setInterval(() => {
      if (process.memoryUsage.rss() - rss > maxMemory) die('it used more than maxMemory (' + maxMemory + ' bytes)');
    }, 20));
  }

  const { Worker } = require('node:worker_threads');
  const watchdog = new Worker('(' + watch + ')(' + die + ')', { eval: true, execArgv: [], env: {} });
  let uncaught;
  const crash = (error) => {
    uncaught = String(error?.stack ?? require('node:util').inspect(error));
    process.exit(1);
  };
  process.on('uncaughtException', (error) => process.listenerCount('uncaughtException') === 1 && crash(error));
  process.on('exit', () => die(uncaught, true));
  // Process managers signal the whole tree, and it is for the parent to say how long a job may still run.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.title = 'nexjob ' + launch.name;

  const { entry, maxMemory } = launch;
  const loaded = () => maxMemory && watchdog.postMessage({ rss: process.memoryUsage.rss(), maxMemory });
  const boot = (globalThis[Symbol.for('${BOOT_KEY}')] = { ...launch, loaded });
  import(entry).then((exported) => {
    // A job class may import nothing but types.
    if (!boot.serve) require('node:module').createRequire(entry)('@nexjob/core');
    boot.serve(exported);
  }).catch(crash);
})()`;
