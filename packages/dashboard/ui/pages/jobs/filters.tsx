import { ListFilter, Search, X } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { STATUSES } from '../../../src/vocabulary.js';
import { editedIn, Field, valuesOf } from '../../components/form.js';
import { ID } from '../../components/job-links.js';
import { QueueSelect } from '../../components/queue-select.js';
import { useQueues } from '../../lib/cluster.js';
import { compact, sum } from '../../lib/format.js';
import { go, href } from '../../lib/router.js';
import { useRead } from '../../lib/use-read.js';
import { describeField, type Filter, isTime, LABELS } from './filter.js';

const MORE_FIELDS = ['name', 'tag', 'partition', 'since', 'until'] as const;

/** The filter as the page shows it, with whatever has been typed and not applied yet. */
export function withTyped(filter: Filter): Filter {
  const values = valuesOf(document.forms.namedItem('filters')!);
  const edited = editedIn(values, MORE_FIELDS, (_, name) =>
    (name === 'since' || name === 'until') && values(name) ? new Date(values(name)).toISOString() : values(name),
  );
  return { ...filter, ...edited, text: values('text') };
}

/** A link to a change of the filter, which applies what has been typed as well. */
const changing = (filter: Filter, change: Filter) => ({
  href: href('jobs', { ...filter, ...change }),
  onClick({ currentTarget }: { currentTarget: HTMLAnchorElement }) {
    currentTarget.href = href('jobs', { ...withTyped(filter), ...change });
  },
});

/** A moment as a `datetime-local` input takes it. */
function localTime(iso: string | undefined): string {
  if (!isTime(iso)) return '';
  const time = new Date(iso!);
  return new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function StatusTabs({ filter }: { filter: Filter }) {
  const { status, queue, ...rest } = filter;
  // The store counts by queue and status only.
  const queues = useQueues().data?.filter(({ name }) => name === (queue ?? name));
  const counted = Object.keys(rest).length === 0 && queues;
  return (
    <nav class="tabs" aria-label="Status">
      <a {...changing(filter, { status: undefined })} aria-current={!status}>
        All
      </a>
      {STATUSES.map((each) => (
        <a key={each} {...changing(filter, { status: each })} aria-current={each === status}>
          {each} {counted && <span class="count">{compact(sum(counted, ({ counts }) => counts[each]))}</span>}
        </a>
      ))}
    </nav>
  );
}

function MoreFields({ filter }: { filter: Filter }) {
  const types = useRead('jobTypes', {}, { every: Infinity }).data ?? [];
  return (
    <div class="fields more">
      <Field label="Name" name="name" defaultValue={filter.name} list="job-names" />
      <datalist id="job-names">
        {[...new Set(types.map(({ name }) => name))].map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
      <Field label="Tag" name="tag" defaultValue={filter.tag} />
      <Field label="Partition" name="partition" defaultValue={filter.partition} />
      {(['since', 'until'] as const).map((name) => (
        <label key={name} class="field time">
          {LABELS[name]}
          <input type="datetime-local" name={name} defaultValue={localTime(filter[name])} />
        </label>
      ))}
    </div>
  );
}

function Applied({ filter }: { filter: Filter }) {
  const applied = [...MORE_FIELDS, 'failure' as const].filter((name) => filter[name]);
  return (
    <div class="chips">
      {applied.map((name) => (
        <a key={name} class="chip" {...changing(filter, { [name]: undefined })} title="Remove this filter">
          {describeField(filter, name)} <X size={12} />
        </a>
      ))}
    </div>
  );
}

export function Filters({ filter }: { filter: Filter }) {
  const [more, setMore] = useState(false);
  function apply(change?: Filter) {
    const next = { ...withTyped(filter), ...change };
    if (next.text && ID.exec(next.text)?.[0] === next.text) go('job', { id: next.text });
    else go('jobs', next);
  }
  const key = JSON.stringify(filter);
  return (
    <form
      id="filters"
      class="filters"
      onSubmit={(event) => {
        event.preventDefault();
        apply();
      }}
    >
      <div class="row">
        <SearchBox text={filter.text ?? ''} />
        <QueueSelect value={filter.queue} choose={(queue) => apply({ queue })} />
        <button type="button" aria-expanded={more} onClick={() => setMore(!more)}>
          <ListFilter size={15} /> Filters
        </button>
        <button type="submit" class="primary">
          Search
        </button>
      </div>
      {more && <MoreFields key={key} filter={filter} />}
      <Applied filter={filter} />
    </form>
  );
}

/** It follows the address, as on going back, without losing the focus. */
function SearchBox({ text }: { text: string }) {
  const [typed, setTyped] = useState({ over: text, value: text });
  if (typed.over !== text) setTyped({ over: text, value: text });
  return (
    <div class="search">
      <Search size={16} />
      <input
        id="search"
        type="search"
        name="text"
        aria-label="Search jobs"
        placeholder="A job’s id or name, or text in its input or error"
        autocomplete="off"
        maxLength={500}
        value={typed.value}
        onInput={(event) => setTyped({ over: text, value: event.currentTarget.value })}
      />
      <kbd>/</kbd>
    </div>
  );
}
