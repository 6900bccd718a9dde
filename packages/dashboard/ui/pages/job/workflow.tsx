import { Graph, layout } from '@dagrejs/dagre';
import { useMemo } from 'preact/hooks';
import { TONE_OF } from '../../components/badges.js';
import { Card } from '../../components/layout.js';
import type { Data } from '../../lib/api.js';
import { shortId } from '../../lib/format.js';
import { href } from '../../lib/router.js';
import { useRead } from '../../lib/use-read.js';

const BOX = { width: 196, height: 50 };

type Point = { x: number; y: number };

function arrange({ jobs, links }: Data<'workflow'>) {
  const graph = new Graph();
  graph.setGraph({ rankdir: 'LR', nodesep: 14, ranksep: 36, marginx: 4, marginy: 4 });
  for (const { id } of jobs.toSorted((a, b) => a.id.localeCompare(b.id))) graph.setNode(id, { ...BOX });
  for (const { parent, child } of links) graph.setEdge(parent, child, {});
  layout(graph);
  const centre = (id: string): Point => graph.node(id);
  const { width, height }: { width: number; height: number } = graph.graph();
  const curves = links.map(({ parent, child }) => {
    // Dagre's inner points lead a long link around the jobs in between.
    const inner: Point[] = graph.edge(parent, child).points.slice(1, -1);
    const bends = inner.length > 1 ? inner : [];
    const from = { x: centre(parent).x + BOX.width / 2, y: centre(parent).y };
    const to = { x: centre(child).x - BOX.width / 2, y: centre(child).y };
    const points = [from, ...bends, to];
    const steps = points.slice(1).map(({ x, y }, index) => {
      const middle = (points[index]!.x + x) / 2;
      return `C${middle} ${points[index]!.y} ${middle} ${y} ${x} ${y}`;
    });
    return `M${from.x} ${from.y}${steps.join('')}m-6 -4l6 4l-6 4`;
  });
  return { width, height, curves, centre };
}

function Drawing({ workflow, current }: { workflow: Data<'workflow'>; current: string }) {
  const { width, height, curves, centre } = useMemo(() => arrange(workflow), [workflow]);
  return (
    <div class="graph">
      <div class="canvas" style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          <path d={curves.join('')} />
        </svg>
        {workflow.jobs.map(({ id, name, status }) => {
          const { x, y } = centre(id);
          const place = {
            left: `${x - BOX.width / 2}px`,
            top: `${y - BOX.height / 2}px`,
            width: `${BOX.width}px`,
            height: `${BOX.height}px`,
          };
          return (
            <a
              key={id}
              class={TONE_OF[status]}
              href={href('job', { id })}
              title={`${name} ${id}`}
              aria-current={id === current}
              style={place}
            >
              <b class="clip">{name}</b>
              <small>
                {status} <span class="mono muted">{shortId(id)}</span>
              </small>
            </a>
          );
        })}
      </div>
    </div>
  );
}

export function Workflow({ id }: { id: string }) {
  const { data } = useRead('workflow', { id });
  if (!data || data.links.length === 0) return null;
  return (
    <Card title="Workflow" flush actions={data.partial && <span class="muted">Only part of it is shown</span>}>
      <Drawing workflow={data} current={id} />
    </Card>
  );
}
