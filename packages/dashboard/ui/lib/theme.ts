import { ifAllowed } from './storage.js';
import { createStore } from './store.js';

const KEY = 'nexjob-theme';
const system = matchMedia('(prefers-color-scheme: dark)');

const preferred = () => ifAllowed(() => localStorage.getItem(KEY)) ?? (system.matches ? 'dark' : 'light');

/** The system's, until the operator chooses. */
export const theme = createStore(preferred());

function apply(name: string): void {
  document.documentElement.style.colorScheme = name;
  theme.set(name);
}

export function toggleTheme(): void {
  apply(theme.get() === 'dark' ? 'light' : 'dark');
  ifAllowed(() => localStorage.setItem(KEY, theme.get()));
}

apply(theme.get());
system.addEventListener('change', () => apply(preferred()));
