import type { ObjectRef } from '@pothos/core';
import { ScopewiseError } from '../catalog/errors.ts';
import { LIMITS } from '../catalog/limits.ts';
import { ANY_KEY } from './access.ts';
import { builder, type Types } from './builder.ts';

export interface PageArgs {
  first?: number | null;
  after?: string | null;
}

export interface Page<Node> {
  readonly nodes: readonly Node[];
  readonly hasNextPage: boolean;
  readonly endCursor: string | null;
  totalCount(): number | Promise<number>;
}

const DEFAULT_PAGE_SIZE = 50;

export const pageArgs = builder.args((t) => ({
  first: t.int({ description: `How many, at most ${LIMITS.pageSize}.`, defaultValue: DEFAULT_PAGE_SIZE }),
  after: t.string({ description: 'Where the page before ended: its `endCursor`, or in a plain list its last `id`.' }),
}));

const PageInfo = builder.objectRef<Page<unknown>>('PageInfo').implement({
  description: 'How to get the next page.',
  extensions: ANY_KEY,
  fields: (t) => ({
    hasNextPage: t.exposeBoolean('hasNextPage', { description: 'Whether more follow.' }),
    endCursor: t.exposeString('endCursor', {
      nullable: true,
      description: 'Pass it as `after`. Null for an empty page.',
    }),
  }),
});

export const pageType = <Node>(node: ObjectRef<Types, Node>): ObjectRef<Types, Page<Node>> =>
  builder.objectRef<Page<Node>>(`${node.name}Page`).implement({
    description: `One page of a list of ${node.name}.`,
    extensions: ANY_KEY,
    fields: (t) => ({
      nodes: t.field({ type: [node], description: 'This page.', resolve: (page) => page.nodes as never }),
      totalCount: t.int({ description: 'How many there are on all pages.', resolve: (page) => page.totalCount() }),
      pageInfo: t.field({ type: PageInfo, description: 'How to go on.', resolve: (page) => page }),
    }),
  });

export function pageSize({ first }: PageArgs): number {
  const size = first ?? DEFAULT_PAGE_SIZE;
  if (size >= 0 && size <= LIMITS.pageSize) return size;
  throw new ScopewiseError('BAD_REQUEST', `first must be from 0 to ${LIMITS.pageSize}.`);
}

export function numericCursor({ after }: PageArgs): number | undefined {
  if (after == null) return undefined;
  if (/^\d{1,10}$/.test(after) && Number(after) <= LIMITS.integer) return Number(after);
  throw new ScopewiseError('BAD_REQUEST', 'after is not a cursor of this list.');
}

/** A page of a list that is fixed for one catalog version, by position. */
export function pageOf<Node>(
  list: { slice(start: number, end: number): readonly Node[] },
  totalCount: () => number,
  args: PageArgs,
): Page<Node> {
  const [start, size] = [numericCursor(args) ?? 0, pageSize(args)];
  const found = list.slice(start, start + size + 1);
  const nodes = found.slice(0, size);
  return {
    nodes,
    hasNextPage: found.length > size,
    endCursor: nodes.length > 0 ? String(start + nodes.length) : null,
    totalCount,
  };
}
