import type { Author } from '../../catalog/writes/author.ts';
import type { Transaction } from '../database/connection.ts';

export interface NewCommit {
  readonly author: Author;
  readonly summary: string;
  readonly undoable: boolean;
}

/** Starts an entry of the history, and gives its version. The transaction holds the write lock, so no other gets it. */
export async function addCommit(tx: Transaction, { author, summary, undoable }: NewCommit): Promise<number> {
  const last = await tx.commit.findFirst({ orderBy: { version: 'desc' }, select: { version: true } });
  const version = (last?.version ?? 0) + 1;
  await tx.commit.create({
    data: { version, author: author.name, authorId: author.id, summary, undoable, createdAt: new Date() },
  });
  return version;
}
