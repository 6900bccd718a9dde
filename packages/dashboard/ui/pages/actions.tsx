import { History } from 'lucide-preact';
import { Linked } from '../components/job-links.js';
import { Empty } from '../components/layout.js';
import { ListPage } from '../components/list-page.js';
import { Time } from '../components/time.js';
import { capitalised, number } from '../lib/format.js';
import { href, type Params } from '../lib/router.js';
import { useRead } from '../lib/use-read.js';

/** `pauseQueue` becomes "Pause queue". */
const inWords = (name: string) => capitalised(name.replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));

export function ActionsPage({ params: { before } }: { params: Params }) {
  const { data, error } = useRead('actions', { before });
  return (
    <ListPage
      title="Action log"
      about="What operators did, here and on the command line. Entries are kept for 90 days."
      reading={{ error, data: data?.entries.map((action, index) => ({ ...action, index })) }}
      keyOf={({ index }) => String(index)}
      empty={<Empty icon={History} title="Nothing has been done yet" />}
      footer={
        (before || data?.older) && (
          <>
            <span>{before && <a href={href('actions')}>Latest entries</a>}</span>
            {data?.older && <a href={href('actions', { before: data.older })}>Older entries</a>}
          </>
        )
      }
      columns={[
        { title: 'Action', kind: 'main', cell: ({ action }) => inWords(action) },
        { title: 'Target', kind: 'wide', cell: ({ target }) => <Linked text={target} /> },
        { title: 'Jobs', kind: 'number', cell: ({ count }) => count !== undefined && number(count) },
        { title: 'By', cell: ({ actor }) => actor },
        { title: 'When', kind: 'number', cell: ({ at }) => <Time at={at} /> },
      ]}
    />
  );
}
