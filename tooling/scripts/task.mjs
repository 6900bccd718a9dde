// The root package's scripts. Each one sets the workspace up first, and passes its arguments on.
import { resolve } from 'node:path';
import { pack } from './pack.mjs';
import { addUp, clearResults } from './totals.mjs';
import { biome, capture, install, pnpm, run, turbo } from './workspace.mjs';

const build = [...turbo, 'run', 'build', '--output-logs=errors-only'];

// npm runs a script in the root, wherever the user was.
const { INIT_CWD: startedIn = '' } = process.env;

const tasks = {
  build: (args) => run([...build, ...args]),
  format: (args) => run([...biome, 'check', '--write', ...args]),
  changeset: (args) => run([...pnpm, 'exec', 'changeset', ...args]),
  pack: ([folder = 'vendor/nexjob']) => pack(resolve(startedIn, folder), build),

  async lint(args) {
    const style = await run([...biome, 'check', '--error-on-warnings', ...args]);
    const deadCode = await run([...pnpm, 'exec', 'knip', '--no-progress']);
    return style || deadCode;
  },

  demo(args) {
    capture([...build, '--filter=./apps/demo']);
    return run([...pnpm, '--silent', '--dir', 'apps/demo', 'run', 'start', ...args]);
  },

  microservices(args) {
    capture([...build, '--filter=./apps/microservices']);
    return run([process.execPath, 'apps/microservices/dist/main.js', ...args]);
  },

  pipeline(args) {
    capture([...build, '--filter=./apps/pipeline']);
    return run([process.execPath, 'apps/pipeline/dist/main.js', ...args]);
  },

  bench(args) {
    capture(build);
    return run([process.execPath, 'tooling/bench/run.mjs', ...args]);
  },

  chaos(args) {
    capture([...build, '--filter=@nexjob/chaos']);
    return run([process.execPath, 'tooling/chaos/dist/main.js', ...args]);
  },

  simulate(args) {
    capture([...build, '--filter=./tooling/simulation']);
    return run([process.execPath, 'tooling/simulation/dist/main.js', ...args]);
  },

  fixtures(args) {
    const stores = (args.length > 0 ? args : ['postgres', 'redis', 'mongodb', 'sqlite']).map(
      (name) => `packages/${name}`,
    );
    capture([...build, ...stores.map((folder) => `--filter=./${folder}`)]);
    return run([process.execPath, 'tooling/fixtures/dist/main.js', ...stores]);
  },

  async test(args) {
    const test = [...turbo, 'run', 'test', '--continue=dependencies-successful'];
    const plan = JSON.parse(capture([...test, '--dry-run=json', ...args]));
    const suites = plan.tasks.filter(({ task, command }) => task === 'test' && command !== '<NONEXISTENT>');
    clearResults(suites);

    // The packaging suite is long. It declares no dependency on the builds, so that it starts first and not last.
    await run([...build, '--continue=dependencies-successful', ...suites.map((suite) => `--filter=${suite.package}`)]);
    const code = await run([...test, '--concurrency=2', '--output-logs=new-only', '--summarize', ...args]);

    const { passed, failed, skipped } = addUp(suites);
    if (code !== 0 && failed.length === 0) failed.push('a build, as shown above');
    for (const name of skipped) console.log(`Skipped ${name}`);
    for (const name of failed) console.log(`Failed ${name}`);
    console.log(`${passed.length} passed, ${failed.length} failed, ${skipped.length} skipped`);
    return failed.length === 0 ? 0 : 1;
  },
};

const [task, ...args] = process.argv.slice(2);
install();
process.exitCode = await tasks[task](args);
