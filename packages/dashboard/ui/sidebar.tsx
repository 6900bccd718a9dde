import { ChevronsRight, Moon, Sun } from 'lucide-preact';
import { Badge } from './components/badges.js';
import { operator } from './lib/api.js';
import { useQueues } from './lib/cluster.js';
import { compact, sum } from './lib/format.js';
import { href } from './lib/router.js';
import { theme, toggleTheme } from './lib/theme.js';
import { PAGES } from './pages/index.js';

export function Sidebar({ current, skip }: { current: string; skip(): void }) {
  const { data, error } = useQueues();
  const { user, readOnly } = operator.use();
  const dark = theme.use() === 'dark';
  const failed = sum(data ?? [], ({ counts }) => counts.failed);

  return (
    <header class="sidebar">
      <button type="button" class="skip" onClick={skip}>
        Skip to the content
      </button>
      <a class="brand" href={href('')}>
        <ChevronsRight size={26} strokeWidth={2.5} />
        NexJob
      </a>
      <nav aria-label="Pages">
        {PAGES.map(
          ({ path, title, icon: Icon, startsGroup }) =>
            Icon && (
              <a
                key={path}
                href={href(path)}
                class={startsGroup ? 'starts-group' : ''}
                aria-current={path === current ? 'page' : undefined}
              >
                <Icon size={17} />
                {title}
                {path === 'failures' && failed > 0 && <span class="count bad">{compact(failed)}</span>}
              </a>
            ),
        )}
      </nav>
      <div class="session">
        {error ? (
          <Badge tone="bad">Offline</Badge>
        ) : (
          <Badge tone={data ? 'good' : 'neutral'}>{data ? 'Live' : 'Connecting'}</Badge>
        )}
        {data && readOnly && <Badge tone="warn">Read-only</Badge>}
        <span class="user muted">{user}</span>
        <button
          type="button"
          class="icon"
          aria-label={dark ? 'Use the light theme' : 'Use the dark theme'}
          onClick={toggleTheme}
        >
          {dark ? <Sun size={17} /> : <Moon size={17} />}
        </button>
      </div>
    </header>
  );
}
