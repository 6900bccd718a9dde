import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef } from 'preact/hooks';
import { createStore } from '../lib/store.js';
import type { Reading } from '../lib/use-read.js';
import { Form, type Submit } from './form.js';
import { Loaded } from './layout.js';

const shown = createStore<VNode | undefined>(undefined);

/** Shows a dialog above the page, where it outlasts the row that opened it. */
export function openDialog(dialog: VNode): undefined {
  shown.set(dialog);
}

export const closeDialog = () => document.querySelector('dialog')?.close();
addEventListener('hashchange', closeDialog);

export const Dialogs = () => shown.use() ?? null;

export function Dialog({ title, children }: { title: string; children: ComponentChildren }) {
  const element = useRef<HTMLDialogElement>(null);
  const id = useId();
  useLayoutEffect(() => element.current?.showModal(), []);
  return (
    <dialog ref={element} aria-labelledby={id} onClose={() => shown.set(undefined)}>
      <h2 id={id}>{title}</h2>
      {children}
    </dialog>
  );
}

export function DialogButtons({ confirm, danger }: { confirm: string; danger?: boolean | undefined }) {
  return (
    <>
      <button type="button" onClick={closeDialog}>
        Close
      </button>
      <button type="submit" class={danger ? 'primary danger' : 'primary'}>
        {confirm}
      </button>
    </>
  );
}

/** A dialog's content once its reading has come, and until then a way out. */
export function Pending<T>({ reading, children }: { reading: Reading<T>; children: (data: T) => ComponentChildren }) {
  return (
    <>
      <Loaded reading={reading}>{children}</Loaded>
      {reading.data === undefined && (
        <div class="row end">
          <button type="button" onClick={closeDialog}>
            Close
          </button>
        </div>
      )}
    </>
  );
}

interface FormDialogProps {
  title: string;
  confirm: string;
  danger?: boolean;
  submit: Submit;
  children: ComponentChildren;
}

export function FormDialog({ title, confirm, danger, submit, children }: FormDialogProps) {
  return (
    <Dialog title={title}>
      <Form submit={submit} buttons={<DialogButtons confirm={confirm} danger={danger} />}>
        {children}
      </Form>
    </Dialog>
  );
}
