import { DBOS } from '@dbos-inc/dbos-sdk';
import { namespace } from '../workload/jobs.mjs';

/** Workflows start directly, with no queue, which is its fastest way. */
export async function connect({ url, workflow: { steps = 0, children = 0, signal, onWait, onEnd } }) {
  const child = DBOS.registerWorkflow(async (n) => n, { name: 'child' });
  async function execute(n) {
    for (let step = 0; step < steps; step++) await DBOS.runStep(async () => step, { name: `step ${step}` });
    const handles = await Promise.all(Array.from({ length: children }, () => DBOS.startWorkflow(child)(n)));
    await Promise.all(handles.map((handle) => handle.getResult()));
    if (signal) {
      onWait(n);
      await DBOS.recv('go', 3600);
    }
    onEnd(n);
  }
  const parent = DBOS.registerWorkflow(execute, { name: 'parent' });
  DBOS.setConfig({
    name: 'bench',
    systemDatabaseUrl: url,
    systemDatabaseSchemaName: namespace,
    runAdminServer: false,
    logLevel: 'error',
  });
  await DBOS.launch();
  return {
    start: (n) => DBOS.startWorkflow(parent, { workflowID: `parent-${n}` })(n),
    signal: (n) => DBOS.send(`parent-${n}`, n, 'go'),
    close: () => DBOS.shutdown(),
  };
}
