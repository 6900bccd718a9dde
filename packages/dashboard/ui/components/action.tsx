import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { operator } from '../lib/api.js';
import { createStore } from '../lib/store.js';
import { toast } from './toasts.js';

interface Props {
  icon?: LucideIcon;
  kind?: 'primary' | 'danger' | undefined;
  /** Shows only the icon, with this as its name. */
  label?: string;
  /** Opens a dialog, or makes a change and says what it did. */
  run(): Promise<string> | undefined;
  children?: ComponentChildren;
}

/** How long every action rests after one has made a change, since another may be sliding under the pointer. */
const SETTLE = 500;

const settling = createStore(false);

// Only the first click of a double click on a button counts, whatever is under the second. Nor does a held key repeat.
let pressedButton = false;
addEventListener(
  'click',
  (event) => {
    if (event.detail <= 1) pressedButton = Boolean((event.target as Element).closest('button'));
    else if (pressedButton) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);
addEventListener('keydown', (event) => {
  if (event.repeat && event.key === 'Enter' && event.target instanceof HTMLButtonElement) event.preventDefault();
});

export const useCanWrite = () => !operator.use().readOnly;

/** A button that leads to a change. Read-only operators do not get it. */
export function Action({ icon: Icon, kind, label, run, children }: Props) {
  const [busy, setBusy] = useState(false);
  const resting = settling.use();
  if (!useCanWrite()) return null;
  async function click() {
    const change = busy || settling.get() ? undefined : run();
    if (!change) return;
    setBusy(true);
    settling.set(true);
    setTimeout(() => settling.set(false), SETTLE);
    await change.then(toast, (error: Error) => toast(error.message, true));
    setBusy(false);
  }
  return (
    <button
      // A button that becomes another action must not keep the focus.
      key={label ?? children}
      type="button"
      class={label ? 'icon' : kind}
      aria-label={label}
      title={label}
      aria-disabled={busy || resting}
      onClick={click}
    >
      {Icon && <Icon size={15} />}
      {children}
    </button>
  );
}
