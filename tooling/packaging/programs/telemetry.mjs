// Runs a traced job on the OpenTelemetry SDK that is installed, and prints what a collector on loopback then has.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { createNexJob, defineJob, memoryStorage } from '@nexjob/core';
import { startTelemetry } from '@nexjob/opentelemetry/sdk';
import { trace } from '@opentelemetry/api';

const spans = [];
const collector = createServer(async (request, response) => {
  const { resourceSpans = [], resourceMetrics = [] } = JSON.parse(await text(request));
  spans.push(...resourceSpans.flatMap(({ scopeSpans }) => scopeSpans.flatMap((scope) => scope.spans)));
  for (const { metrics } of resourceMetrics.flatMap(({ scopeMetrics }) => scopeMetrics)) {
    for (const { name, sum } of metrics) if (sum) console.log(`${name}: ${sum.dataPoints[0].asDouble}`);
  }
  response.end('{}');
});
await once(collector.listen(0, '127.0.0.1'), 'listening');
process.env.OTEL_EXPORTER_OTLP_ENDPOINT = `http://127.0.0.1:${collector.address().port}`;
process.env.OTEL_EXPORTER_OTLP_PROTOCOL = 'http/json';

const job = defineJob({ name: 'greet', execute() {} });
const plugins = [startTelemetry({ autoDetectResources: false })];
const nexjob = createNexJob({ storage: memoryStorage(), jobs: [job], plugins });
await nexjob.start();
await trace.getTracer('shop').startActiveSpan('request', async (span) => {
  await nexjob.waitFor((await nexjob.enqueue(job)).id);
  span.end();
});
await nexjob.stop();
collector.close();

const { parentSpanId } = spans.find(({ name }) => name === 'greet');
console.log(`The job's parent is ${spans.find(({ spanId }) => spanId === parentSpanId).name}`);
