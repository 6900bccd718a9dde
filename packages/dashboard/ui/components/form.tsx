import { type ComponentChildren, createContext } from 'preact';
import { useContext, useId, useState } from 'preact/hooks';
import { capitalised } from '../lib/format.js';
import { Notice } from './layout.js';
import { toast } from './toasts.js';

/** A form's fields by name, without the spaces that pasting leaves around them. One that is blank gives ''. */
export interface Values {
  (name: string): string;
  all(name: string): string[];
  /** Whether the operator has edited the field. */
  changed(name: string): boolean;
}

/** Makes a change from a form's fields, and says what it did. It gives nothing if it has opened a dialog instead. */
export type Submit = (values: Values) => Promise<string | undefined>;

interface Problem {
  readonly field?: string;
  readonly text: string;
}

const ProblemContext = createContext<Problem | undefined>(undefined);

const controlsOf = (form: HTMLFormElement) => [...form.querySelectorAll<HTMLInputElement>('input, textarea')];

export function valuesOf(form: HTMLFormElement): Values {
  const data = new FormData(form);
  const all = (name: string) => data.getAll(name).map((value) => String(value).trim());
  const edited = controlsOf(form).filter((each) =>
    each.type === 'checkbox' ? each.checked !== each.defaultChecked : each.value !== each.defaultValue,
  );
  const changed = (name: string) => edited.some((each) => each.name === name);
  return Object.assign((name: string) => all(name)[0] ?? '', { all, changed });
}

/** How a refusal names an option, as in `updateSettings: "retention.failed" must be…`. */
const NAMES_OPTION = /^(?:\w+: )*"(?:.*?\.)?(\w+)" (.*)/s;

/** Finds the field that a refusal is about, and words it for that place. */
function problemIn(message: string, form: HTMLFormElement): Problem {
  const [, name, rule = ''] = NAMES_OPTION.exec(message) ?? [];
  const controls = controlsOf(form).filter(({ type }) => type !== 'checkbox');
  if (controls.some((each) => each.name === name))
    return { field: name!, text: capitalised(rule.replace(/^is /, 'It is ')) };
  const editor = /\b(input|masked)\b/.test(message) && controls.find(({ type }) => type === 'textarea');
  return editor ? { field: editor.name, text: message } : { text: message };
}

/** Keeps what was typed when a change is refused, and shows why. */
export function Form({
  submit,
  children,
  buttons,
}: {
  submit: Submit;
  children?: ComponentChildren;
  buttons: ComponentChildren;
}) {
  const [{ busy, problem }, setState] = useState<{ busy?: boolean; problem?: Problem }>({});
  async function send(form: HTMLFormElement) {
    if (busy) return;
    setState({ busy: true });
    try {
      const done = await submit(valuesOf(form));
      setState({});
      if (done === undefined) return;
      toast(done);
      form.closest('dialog')?.close();
    } catch (error) {
      const found = problemIn((error as Error).message, form);
      setState({ problem: found });
      controlsOf(form)
        .find(({ name }) => name === found.field)
        ?.focus();
    }
  }
  return (
    <form
      class="stack"
      aria-busy={busy}
      onSubmit={(event) => {
        event.preventDefault();
        void send(event.currentTarget);
      }}
    >
      <ProblemContext.Provider value={problem}>{children}</ProblemContext.Provider>
      {problem && !problem.field && <Notice tone="bad" title={problem.text} />}
      <div class="row end">{buttons}</div>
    </form>
  );
}

interface FieldProps {
  label: string;
  name: string;
  hint?: ComponentChildren;
  /** The field follows it until the operator types there. */
  defaultValue?: string | number | undefined;
  placeholder?: string | undefined;
  required?: boolean;
  readOnly?: boolean;
  list?: string;
  type?: 'datetime-local';
  /** Makes it a box for code, of this many lines. */
  rows?: number;
  onInput?(event: { currentTarget: { value: string } }): void;
}

export function Field({ label, hint, rows, list, type, defaultValue = '', ...rest }: FieldProps) {
  const id = useId();
  const problem = useContext(ProblemContext);
  const error = problem?.field === rest.name ? problem.text : undefined;
  const shared = {
    ...rest,
    id,
    defaultValue: String(defaultValue),
    spellcheck: false,
    'aria-invalid': error !== undefined,
    'aria-describedby': error ? `${id}-error` : hint ? `${id}-hint` : undefined,
  };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {rows ? (
        <textarea rows={rows} {...shared} />
      ) : (
        <input type={(type ?? 'text') as 'text'} autocomplete="off" list={list} {...shared} />
      )}
      {error && (
        <small id={`${id}-error`} class="bad-text" role="alert">
          {error}
        </small>
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Tick({
  name,
  value,
  ticked,
  children,
}: {
  name: string;
  value?: string;
  ticked: boolean;
  children: ComponentChildren;
}) {
  return (
    <label class="tick">
      <input type="checkbox" name={name} value={value ?? 'on'} defaultChecked={ticked} /> {children}
    </label>
  );
}

/** A field's number, or `null` for a blank. What is no number is refused here, since JSON would make it a blank. */
export function numberIn(values: Values, name: string): number | null {
  const text = values(name);
  if (text === '') return null;
  if (Number.isFinite(Number(text))) return Number(text);
  throw new Error(`"${name}" must be a number`);
}

/** A field's duration, or `null` for a blank. The engine would read a bare 30 as milliseconds, which nobody means. */
export function durationIn(values: Values, name: string): string | null {
  const text = values(name);
  if (Number(text) > 0) throw new Error(`"${name}" needs a unit, as in ${text}s, ${text}m, ${text}h or ${text}d`);
  if (/^(0?|[\d.]+ *[a-z]+)$/i.test(text)) return text || null;
  throw new Error(`"${name}" must be one number and a unit, such as 90s, 10m or 7d`);
}

/** Reads those of these fields that were edited, so that saving a form leaves the others as they are stored. */
export const editedIn = <TName extends string, T>(
  values: Values,
  names: readonly TName[],
  read: (values: Values, name: string) => T,
) =>
  Object.fromEntries(names.filter(values.changed).map((name) => [name, read(values, name)])) as {
    [Name in TName]?: T;
  };
