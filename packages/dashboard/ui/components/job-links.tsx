import { shortId } from '../lib/format.js';
import { href } from '../lib/router.js';

export const ID = /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}/i;

export const JobLink = ({ id }: { id: string }) => (
  <a class="mono inline" href={href('job', { id })} title={id}>
    {shortId(id)}
  </a>
);

/** Text in which each job's id leads to the job. */
export function Linked({ text = '' }: { text: string | undefined }) {
  const parts = text.split(new RegExp(`(${ID.source})`));
  return <>{parts.map((part, index) => (index % 2 ? <JobLink key={index} id={part} /> : part))}</>;
}
