import { useRef } from 'preact/hooks';
import { Dialogs } from './components/dialog.js';
import { Empty, Notice, Page } from './components/layout.js';
import { Toasts } from './components/toasts.js';
import type { ApiError } from './lib/api.js';
import { QueuesContext } from './lib/cluster.js';
import { useScrollMemory } from './lib/place.js';
import { go, route } from './lib/router.js';
import { useRead } from './lib/use-read.js';
import { PAGES } from './pages/index.js';
import { Sidebar } from './sidebar.js';

function NotFound() {
  return (
    <Page title="Not found">
      <Empty title="There is no such page" />
    </Page>
  );
}

function Outage({ error }: { error: ApiError }) {
  const store = error.status === 503;
  const title = store
    ? 'The store is not answering'
    : error.isOutage
      ? 'The dashboard’s server is not answering'
      : 'The dashboard cannot read';
  return (
    <Notice tone="bad" title={title}>
      What is shown may be out of date. This page keeps trying, and recovers by itself.{' '}
      <span class="detail">{error.message}</span>
    </Notice>
  );
}

/** `/` goes to the search box from anywhere. */
function searchShortcut(event: KeyboardEvent): void {
  const typing = (event.target as Element).closest('input:not([type=checkbox]), textarea, select, dialog');
  if (event.key !== '/' || event.ctrlKey || event.metaKey || typing) return;
  event.preventDefault();
  const focus = () => document.getElementById('search')?.focus();
  if (route.get().page === 'jobs') focus();
  else {
    addEventListener('hashchange', () => setTimeout(focus), { once: true });
    go('jobs');
  }
}
addEventListener('keydown', searchShortcut);

export function App() {
  const { page, params } = route.use();
  const queues = useRead('queues', {});
  const main = useRef<HTMLElement>(null);
  const found = PAGES.find(({ path }) => path === page);
  const View = found?.view ?? NotFound;
  const subject = `${page} ${params.id} ${params.before} ${params.cursor}`;
  useScrollMemory(subject);

  return (
    <QueuesContext.Provider value={queues}>
      <div class="frame">
        <Sidebar current={found?.under ?? page} skip={() => main.current?.focus()} />
        <main ref={main} tabIndex={-1}>
          {queues.error && <Outage error={queues.error} />}
          <View key={subject} params={params} />
          <Dialogs />
          <Toasts />
        </main>
      </div>
    </QueuesContext.Provider>
  );
}
