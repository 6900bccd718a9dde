import {
  BookOpen,
  CalendarClock,
  Gauge,
  History,
  Layers,
  LayoutDashboard,
  List,
  type LucideIcon,
  Server,
  Settings,
  TriangleAlert,
  Users,
  Zap,
} from 'lucide-preact';
import type { FunctionComponent } from 'preact';
import type { Params } from '../lib/router.js';
import { ActionsPage } from './actions.js';
import { CataloguePage } from './catalogue.js';
import { FailuresPage } from './failures.js';
import { JobPage } from './job/page.js';
import { JobsPage } from './jobs/page.js';
import { NodesPage } from './nodes.js';
import { OverviewPage } from './overview.js';
import { QueuesPage } from './queues/page.js';
import { RecurringPage } from './recurring/page.js';
import { SchedulePage } from './recurring/schedule.js';
import { SettingsPage } from './settings/page.js';
import { TenantsPage } from './tenants/page.js';
import { TenantPage } from './tenants/tenant.js';
import { ThrottlesPage } from './throttles/page.js';
import { TriggersPage } from './triggers.js';

interface Entry {
  readonly path: string;
  readonly view: FunctionComponent<{ params: Params }>;
  /** A page in the sidebar has a title and an icon. Any other is `under` one that is. */
  readonly title?: string;
  readonly icon?: LucideIcon;
  readonly startsGroup?: boolean;
  readonly under?: string;
}

export const PAGES: readonly Entry[] = [
  { path: '', view: OverviewPage, title: 'Overview', icon: LayoutDashboard },
  { path: 'jobs', view: JobsPage, title: 'Jobs', icon: List },
  { path: 'job', view: JobPage, under: 'jobs' },
  { path: 'failures', view: FailuresPage, title: 'Failures', icon: TriangleAlert },
  { path: 'queues', view: QueuesPage, title: 'Queues', icon: Layers, startsGroup: true },
  { path: 'throttles', view: ThrottlesPage, title: 'Throttles', icon: Gauge },
  { path: 'tenants', view: TenantsPage, title: 'Tenants', icon: Users },
  { path: 'tenant', view: TenantPage, under: 'tenants' },
  { path: 'recurring', view: RecurringPage, title: 'Recurring', icon: CalendarClock },
  { path: 'schedule', view: SchedulePage, under: 'recurring' },
  { path: 'triggers', view: TriggersPage, title: 'Triggers', icon: Zap },
  { path: 'nodes', view: NodesPage, title: 'Nodes', icon: Server, startsGroup: true },
  { path: 'catalogue', view: CataloguePage, title: 'Catalogue', icon: BookOpen },
  { path: 'settings', view: SettingsPage, title: 'Settings', icon: Settings },
  { path: 'actions', view: ActionsPage, title: 'Action log', icon: History },
];
