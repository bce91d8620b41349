import type { Client, Transaction } from '../../src/store/database/connection.ts';
import { insertRows } from '../../src/store/database/insert-rows.ts';
import { inPages } from '../../src/store/database/pages.ts';
import { loadConflicts, replaceConflicts } from './conflicts.ts';
import type { ItemLink, ItemState, SetupState, SourceState, StateUpdate, WithBases } from './state.ts';
import { EMPTY_STATE } from './state.ts';

const LINK = {
  uuid: true,
  externalId: true,
  folder: true,
  path: true,
  fileHash: true,
  liveHash: true,
  gone: true,
  bornHere: true,
} as const;
const LINKS_IN_A_PAGE = 5_000;

export async function loadSetup(db: Client | Transaction, source: string): Promise<SetupState> {
  const row = await db.sourceSetup.findUnique({ where: { source } });
  return row ? JSON.parse(row.data) : EMPTY_STATE.setup;
}

export async function loadState(db: Client, source: string): Promise<SourceState> {
  const links = new Map<string, ItemLink>();
  for (let after: string | undefined = ''; after !== undefined; ) {
    const page: ItemLink[] = await db.sourceItem.findMany({
      select: LINK,
      where: { source, uuid: { gt: after } },
      orderBy: { uuid: 'asc' },
      take: LINKS_IN_A_PAGE,
    });
    for (const link of page) links.set(link.uuid, link);
    after = page[LINKS_IN_A_PAGE - 1]?.uuid;
  }
  return { setup: await loadSetup(db, source), links, conflicts: await loadConflicts(db, source) };
}

/** Adds the bases of these items to a source's state. By default it loads those of all its items. */
export async function withBases<State extends SourceState>(
  db: Client,
  source: string,
  state: State,
  uuids: Iterable<string> = state.links.keys(),
): Promise<WithBases<State>> {
  const items = new Map<string, ItemState>();
  await inPages(
    [...uuids].filter((uuid) => state.links.has(uuid)),
    async (page) => {
      const rows = await db.sourceItem.findMany({ where: { source, uuid: { in: page } }, omit: { source: true } });
      for (const row of rows) items.set(row.uuid, { ...row, base: JSON.parse(row.base) });
    },
  );
  return { ...state, items };
}

export const changesState = ({ setup, items, conflicts }: StateUpdate): boolean =>
  Boolean(setup || conflicts || items?.length);

export async function saveState(tx: Transaction, source: string, update: StateUpdate): Promise<void> {
  if (update.setup) {
    const row = { source, data: JSON.stringify(update.setup) };
    await tx.sourceSetup.upsert({ where: { source }, create: row, update: row });
  }
  await inPages(update.items ?? [], async (page) => {
    await tx.sourceItem.deleteMany({ where: { source, uuid: { in: page.map(({ uuid }) => uuid) } } });
    await insertRows(
      tx,
      'SourceItem',
      page.map((item) => ({ ...item, source, base: JSON.stringify(item.base) })),
    );
  });
  if (update.conflicts) await replaceConflicts(tx, source, update.conflicts);
}
