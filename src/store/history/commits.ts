import { ITEM_ID } from '../../catalog/catalog.ts';

import { LIMITS } from '../../catalog/limits.ts';
import type { SubjectKind } from '../../catalog/writes/object-change.ts';
import type { Client } from '../database/connection.ts';
import type { Commit, Prisma } from '../generated/sqlite/client.ts';

export interface CommitFilter {
  /**
   * The kind of object that a commit must have changed. With `id` it names one object. An item's `id` may be its UUID,
   * and the item may have been deleted.
   */
  readonly kind?: SubjectKind;
  readonly id?: string;
  /** An author's id, a key's id, or a name. */
  readonly author?: string;
  readonly since?: Date;
  readonly until?: Date;
  /** Leaves out the keys, which only an admin may list. */
  readonly withoutKeys?: boolean;
}

/** Which of a commit's changes are wanted. Prisma takes it as a `where`. */
export interface ChangeFilter {
  readonly kind?: string;
  readonly subject?: string;
  readonly NOT?: { readonly kind: string };
}

/** Which commits a filter wants, and which of their changes. */
export interface CommitSearch {
  readonly commits: Prisma.CommitWhereInput;
  readonly changes: ChangeFilter;
}

export async function searchFor(db: Client, filter: CommitFilter): Promise<CommitSearch> {
  const { kind, id, author, since, until, withoutKeys } = filter;
  const subject = kind === 'item' && id !== undefined ? await uuidOfItem(db, id) : id;
  const changes = { kind, subject, ...(withoutKeys && { NOT: { kind: 'key' } }) };
  const conditions: Prisma.CommitWhereInput[] = [{ createdAt: { gte: since, lte: until } }];
  if (author !== undefined) conditions.push({ OR: [{ authorId: { in: [author, `key:${author}`] } }, { author }] });
  if (kind || subject !== undefined) conditions.push({ changes: { some: changes } });
  if (withoutKeys)
    conditions.push({ OR: [{ changes: { some: { NOT: { kind: 'key' } } } }, { changes: { none: {} } }] });
  return { commits: { AND: conditions }, changes };
}

/**
 * The UUID of the item with this id or UUID. An id that no item ever had is returned as it is, and so matches nothing.
 */
async function uuidOfItem(db: Client, reference: string): Promise<string> {
  const isId = ITEM_ID.test(reference) && Number(reference) <= LIMITS.integer;
  const row = isId ? await db.item.findUnique({ where: { id: Number(reference) } }) : null;
  return row?.uuid ?? reference.toLowerCase();
}

/** The commits that a search finds, newest first. */
export const findCommits = (db: Client, { commits }: CommitSearch, take: number, below?: number): Promise<Commit[]> =>
  db.commit.findMany({ where: { ...commits, version: { lt: below } }, orderBy: { version: 'desc' }, take });

/** The commit of each version, in one statement. */
export async function loadCommits(db: Client, versions: readonly number[]): Promise<(Commit | undefined)[]> {
  const commits = await db.commit.findMany({ where: { version: { in: [...versions] } } });
  const byVersion = new Map(commits.map((commit) => [commit.version, commit]));
  return versions.map((version) => byVersion.get(version));
}

/** The order in which a commit's changes are listed, which is that of their primary key. */
export const CHANGE_ORDER: Prisma.ChangeOrderByWithRelationInput[] = [{ kind: 'asc' }, { subject: 'asc' }];
