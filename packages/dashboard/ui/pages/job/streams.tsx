import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Badge } from '../../components/badges.js';
import { Card } from '../../components/layout.js';
import { dateTime, timeOfDay } from '../../lib/format.js';
import { type Job, Latest } from './history.js';

interface Props {
  title: string;
  live: boolean;
  shown: number;
  of: number;
  children: ComponentChildren;
}

/** It follows new lines, unless the operator has scrolled up. */
function Stream({ title, live, shown, of, children }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const following = useRef(true);
  useLayoutEffect(() => {
    if (following.current) box.current?.scrollTo(0, box.current.scrollHeight);
  });
  if (of === 0) return null;
  const state = (
    <>
      <Latest shown={shown} of={of} />
      {live && <Badge tone="busy">Live</Badge>}
    </>
  );
  return (
    <Card title={title} flush actions={state}>
      <div
        class="logs"
        role="log"
        aria-label={title}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        tabIndex={0}
        ref={box}
        onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
          following.current = scrollHeight - scrollTop - clientHeight < 20;
        }}
      >
        {children}
      </div>
    </Card>
  );
}

export function Logs({ job: { logs, droppedLogs, status } }: { job: Job }) {
  return (
    <Stream title="Logs" live={status === 'processing'} shown={logs.length} of={logs.length + droppedLogs}>
      {logs.map(({ at, attempt, level, message, fields }, index) => (
        <div key={index} class={`line ${level}`}>
          <time dateTime={at} title={`${dateTime(at)}, attempt ${attempt}`}>
            {timeOfDay(at)}
          </time>
          <b>{level}</b>
          <span>
            {message} <span class="muted">{fields}</span>
          </span>
        </div>
      ))}
    </Stream>
  );
}

export function Output({ job: { output, status } }: { job: Job }) {
  const { parts, shown, total } = output;
  return (
    <Stream title="Output" live={status === 'processing'} shown={shown} of={total}>
      {parts.map(({ attempt, text }, index) => (
        <div key={index}>
          {attempt !== (parts[index - 1]?.attempt ?? 1) && <div class="muted">Attempt {attempt}</div>}
          {text}
        </div>
      ))}
    </Stream>
  );
}
