import { isEqual } from 'es-toolkit';
import { useState } from 'react';
import { problemAt } from '../api/problems.ts';
import { type Edit, type Editing, type EditResult, isSaved, type Refusal, useEdit } from '../api/use-edit.ts';

export interface Field<Value> {
  value: Value;
  onChange(value: Value): void;
  error?: string | undefined;
}

export interface Form<Values> extends Pick<Editing, 'isPending' | 'failure'> {
  readonly values: Values;
  readonly changes: Partial<Values>;
  readonly isDirty: boolean;
  /** What someone else has meanwhile stored in fields that were changed here too. */
  readonly theirs: Partial<Values>;
  set(changes: Partial<Values>): void;
  field<Name extends keyof Values & string>(name: Name): Field<Values[Name]>;
  save(editAt: (version: string) => Edit, done: string): Promise<EditResult | undefined>;
  reset(): void;
}

interface Typed<Values> {
  /** What was stored at the first change, and its version. */
  start: Values;
  version: string | null;
  changes: Partial<Values>;
}

/** The part of `values` that is not in `base`. A text that is absent counts as empty. */
const without = <Values>(base: Partial<Values>, values: Partial<Values>): Partial<Values> =>
  Object.fromEntries(
    Object.entries(values).filter(([name, value]) => {
      const known = base[name as keyof Values];
      return !isEqual(value, known) && !(value === '' && known === undefined);
    }),
  ) as Partial<Values>;

const TAKEN = 'This one is taken. Choose another.';
const ID_IS_TAKEN: Refusal = {
  __typename: 'InvalidInput',
  message: TAKEN,
  problems: [{ path: ['id'], message: TAKEN }],
};

/**
 * A form that holds only what was typed, laid over what is stored. So no failure can lose the typing, and after a
 * conflict the form shows the other editor's changes together with the user's. A field's name is its path in the API's
 * problems, joined with dots. Without a `version` the form creates a new object.
 */
export function useForm<Values extends object>(stored: Values, version = ''): Form<Values> {
  const [typed, setTyped] = useState<Typed<Values>>();
  const [sent, setSent] = useState<Values>();
  const { run, reset, isPending, failure: answer } = useEdit();
  const failure = !version && answer && 'currentVersion' in answer ? ID_IS_TAKEN : answer;
  const changes: Partial<Values> = typed?.changes ?? {};
  const values = { ...stored, ...changes };
  const keep = (next: Typed<Values>): Typed<Values> | undefined =>
    Object.keys(next.changes).length > 0 ? next : undefined;

  const set = (given: Partial<Values>): void =>
    setTyped((before) =>
      keep({
        start: before?.start ?? stored,
        version: before?.version ?? version,
        changes: without(stored, { ...before?.changes, ...given }),
      }),
    );

  return {
    values,
    changes,
    isDirty: typed !== undefined,
    theirs: Object.fromEntries(
      Object.entries(without(typed?.start ?? stored, stored)).filter(
        ([name, value]) => name in changes && !isEqual(value, changes[name as keyof Values]),
      ),
    ) as Partial<Values>,
    isPending,
    failure,
    set,
    field: (name) => ({
      value: values[name],
      onChange: (value) => set({ [name]: value } as unknown as Partial<Values>),
      error: isEqual(values[name], sent?.[name]) ? problemAt(failure, name) : undefined,
    }),
    async save(editAt, done) {
      setSent(values);
      const result = await run(editAt(typed?.version ?? version), done);
      // What was typed while the request was under way stays.
      if (isSaved(result))
        setTyped((now) => now && keep({ start: values, version: null, changes: without(changes, now.changes) }));
      // The conflict is on the screen now, so the next save is meant to go through.
      if (version && result?.__typename === 'VersionConflict')
        setTyped((now) => now && { ...now, version: result.currentVersion });
      return result;
    },
    reset() {
      setTyped(undefined);
      reset();
    },
  };
}

/** The form, whose fields also show the problems that a preview of its edit has found. */
export const withProblems = <Values>(form: Form<Values>, error: Error | null): Form<Values> => ({
  ...form,
  field(name) {
    const field = form.field(name);
    return { ...field, error: field.error ?? problemAt(error, name) };
  },
});
