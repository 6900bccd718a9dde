import { type BatchItem, type JobContext, type Middleware, SnoozeError, type TraceContext } from '@nexjob/core';
import { withoutUrlSecrets } from '@nexjob/core/secrets';
import {
  type Context,
  context,
  createTraceState,
  type Link,
  ROOT_CONTEXT,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api';
import { jobAttributes, messagingAttributes } from './attributes.js';

const CONSUMER = { kind: SpanKind.CONSUMER };

/**
 * The active span's context in W3C form, whichever propagator the application uses. The SDK's W3C propagator is not
 * used, because each release of it accepts only some versions of the API and of Node.
 */
export function currentTrace(): TraceContext | undefined {
  const span = trace.getSpanContext(context.active());
  if (!span || !trace.isSpanContextValid(span)) return undefined;
  const traceparent = `00-${span.traceId}-${span.spanId}-${span.traceFlags.toString(16).padStart(2, '0')}`;
  const tracestate = span.traceState?.serialize();
  return tracestate ? { traceparent, tracestate } : { traceparent };
}

/** A context whose parent span is the one stored with a job. The SDK ignores a parent whose ids are not valid. */
function contextOf({ traceparent, tracestate }: TraceContext): Context {
  const [, traceId = '', spanId = '', flags = ''] = traceparent.split('-');
  const parent = { traceId, spanId, traceFlags: Number.parseInt(flags, 16), isRemote: true };
  return trace.setSpanContext(
    ROOT_CONTEXT,
    tracestate ? { ...parent, traceState: createTraceState(tracestate) } : parent,
  );
}

function describe(span: Span, { id, name, queue, attempt, message, batch }: JobContext): void {
  if (batch) {
    const count = { 'messaging.batch.message_count': batch.length };
    span.setAttributes({ ...jobAttributes(queue, name), ...messagingAttributes(queue, 'process'), ...count });
    return;
  }
  span.setAttributes({
    ...jobAttributes(queue, name),
    ...messagingAttributes(queue, 'process'),
    'nexjob.job_id': id,
    'nexjob.attempt': attempt,
    'messaging.message.id': id,
    ...(message && { 'nexjob.message.source': message.source, 'nexjob.message.id': message.id }),
  });
}

function fail(span: Span, thrown: unknown): void {
  const error = thrown instanceof Error ? thrown : new Error(typeof thrown === 'string' ? thrown : 'The job failed');
  const { name, code } = error as NodeJS.ErrnoException;
  const message = withoutUrlSecrets(String(error.message));
  span.recordException({ name, message, stack: withoutUrlSecrets(String(error.stack ?? '')), ...(code && { code }) });
  span.setAttribute('error.type', name);
  span.setStatus({ code: SpanStatusCode.ERROR, message });
}

/** Ends the span when the run does, which for a handler that ignores its signal is when that aborts. */
async function record(span: Span, ctx: JobContext, run: () => Promise<unknown>): Promise<unknown> {
  const { signal } = ctx;
  describe(span, ctx);
  const aborted = () => {
    if (!span.isRecording()) return;
    if (ctx.suspended) span.setAttribute('nexjob.suspended', true);
    else fail(span, signal.reason);
    span.end();
  };
  signal.addEventListener('abort', aborted);
  try {
    return await run();
  } catch (error) {
    if (span.isRecording() && !(error instanceof SnoozeError)) fail(span, error);
    throw error;
  } finally {
    if (span.isRecording()) span.end();
  }
}

/** A batch's items come from many traces, so its span starts a new one and links to theirs. */
const linksOf = (batch: readonly BatchItem[]): Link[] =>
  batch.flatMap(({ id, trace: stored }) =>
    stored ? { context: trace.getSpanContext(contextOf(stored))!, attributes: { 'messaging.message.id': id } } : [],
  );

/** Makes each run a consumer span that continues the trace stored with its job. */
export const traceRuns =
  (tracer: Tracer): Middleware =>
  (ctx, next) => {
    const parent = ctx.trace && !ctx.batch ? contextOf(ctx.trace) : ROOT_CONTEXT;
    // Attributes are added only to a span that is sampled, so that the others cost little.
    const span = tracer.startSpan(ctx.name, ctx.batch ? { ...CONSUMER, links: linksOf(ctx.batch) } : CONSUMER, parent);
    const active = trace.setSpan(parent, span);
    return span.isRecording() ? record(span, ctx, () => context.with(active, next)) : context.with(active, next);
  };
