import { useSyncExternalStore } from 'react';
import type { BrokenCheckFragment, ExposedFragment } from '../generated/api.ts';

/** A refusal that the user may override. */
export type Objection =
  | { __typename: 'WouldWiden'; exposed: ExposedFragment }
  | { __typename: 'BreaksChecks'; checks: BrokenCheckFragment[] };

/** For each kind of objection, the input that overrides it, and the words on the button that sends that input. */
export const OVERRIDES = {
  WouldWiden: { flag: 'allowWidening', button: 'Expose and save' },
  BreaksChecks: { flag: 'allowBrokenChecks', button: 'Break and save' },
} as const;

export const isObjection = <Result extends object>(result: Result): result is Extract<Result, Objection> =>
  '__typename' in result && Object.hasOwn(OVERRIDES, result.__typename as string);

export interface OverrideQuestion {
  readonly objection: Objection;
  answer(overrides: boolean): void;
}

let open: OverrideQuestion | undefined;
const listeners = new Set<() => void>();

function show(question: OverrideQuestion | undefined): void {
  open = question;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Answers the open question, if there is one, with no. */
export const declineOverride = (): void => open?.answer(false);

/** Puts the objection to the user, and resolves to whether they override it. */
export function askToOverride(objection: Objection): Promise<boolean> {
  declineOverride();
  return new Promise((resolve) => {
    const question: OverrideQuestion = {
      objection,
      answer(overrides) {
        if (open === question) show(undefined);
        resolve(overrides);
      },
    };
    show(question);
  });
}

export const useOverrideQuestion = (): OverrideQuestion | undefined => useSyncExternalStore(subscribe, () => open);
