import type { MouseEvent } from 'react';

/** Ignores the second click of a double click, which may land on a button that the first one brought under the pointer. */
export const onSingleClick =
  (act: () => void) =>
  ({ detail }: MouseEvent): void => {
    if (detail <= 1) act();
  };
