import { useState } from 'react';

export interface Paging {
  readonly variables: { first: number; after: string | undefined };
  /** How many rows the pages before this one have. */
  readonly skipped: number;
  next(cursor: string): void;
  previous(): void;
}

/** Walks a list by its cursors, and goes back to the first page when `list`, which says what is listed, changes. */
export function usePaging(first: number, list: unknown = null): Paging {
  const key = JSON.stringify(list);
  const [walk, setWalk] = useState({ key, cursors: [] as string[] });
  if (walk.key !== key) setWalk({ key, cursors: [] });
  const { cursors } = walk;
  return {
    variables: { first, after: cursors.at(-1) },
    skipped: cursors.length * first,
    next(cursor) {
      if (cursor !== cursors.at(-1)) setWalk({ key, cursors: [...cursors, cursor] });
    },
    previous: () => setWalk({ key, cursors: cursors.slice(0, -1) }),
  };
}
