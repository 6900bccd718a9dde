import { OpenWorkflow } from 'openworkflow';
import { BackendPostgres } from 'openworkflow/postgres';
import { namespace } from '../workload/jobs.mjs';

export async function connect({ url, workers, workflow: { steps = 0, children = 0, signal, onWait, onEnd } }) {
  const backend = await BackendPostgres.connect(url, { schema: namespace });
  const client = new OpenWorkflow({ backend });
  const child = client.defineWorkflow({ name: 'child' }, ({ input }) => input).workflow.spec;
  const parent = client.defineWorkflow({ name: 'parent' }, async ({ input: n, step }) => {
    for (let index = 0; index < steps; index++) await step.run({ name: `step ${index}` }, () => index);
    await Promise.all(Array.from({ length: children }, (_, index) => step.runWorkflow(child, n, { name: `${index}` })));
    if (signal) {
      onWait(n);
      await step.waitForSignal({ signal: `go-${n}` });
    }
    onEnd(n);
  });
  const worker = client.newWorker({ concurrency: workers });
  await worker.start();
  return {
    start: (n) => parent.run(n),
    signal: (n) => client.sendSignal({ signal: `go-${n}`, data: n }),
    async close() {
      await worker.stop();
      await backend.stop();
    },
  };
}
