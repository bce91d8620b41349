import { isDeepStrictEqual } from 'node:util';
import type { ChangeSet } from '../catalog/change-set.ts';
import { fieldsOf, type Item, sameGuidance, wordingOf } from '../catalog/item.ts';
import { mapValues } from '../catalog/records.ts';
import type { Encoding } from '../catalog/settings.ts';
import type { Entry, StoredItem } from '../selection/snapshot/entry.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';
import type { Transaction } from './connection.ts';
import type { CountedItem } from './count-tokens.ts';
import { toDefinitions } from './definitions.ts';
import type { Item as ItemRow, Revision, TokenCount, TranslationRevision } from './generated/sqlite/client.ts';
import { insertRows } from './insert-rows.ts';
import { inPages, type Progress } from './pages.ts';

export interface Write {
  readonly before: Snapshot;
  readonly changes: ChangeSet;
  readonly counted: readonly CountedItem[];
  readonly version: number;
  readonly progress?: Progress;
}

/** Writes the rows of a change set, each stamped with the new version. Gives what was stored of each item. */
export async function writeChanges(
  tx: Transaction,
  { before, changes, counted, version, progress }: Write,
): Promise<Map<number, StoredItem>> {
  for (const row of toDefinitions(changes, version)) {
    await tx.definition.upsert({ where: { kind_id: { kind: row.kind, id: row.id } }, create: row, update: row });
  }
  const { encoding } = changes.settings ?? before.catalog.settings;
  // Counts from an earlier time in this encoding are about to be written again.
  if (encoding !== before.catalog.settings.encoding) await tx.tokenCount.deleteMany({ where: { encoding } });

  const removed = [...(changes.items ?? [])].filter(([, item]) => item === null).map(([id]) => id);
  await inPages(removed, (ids) =>
    tx.item.updateMany({ where: { id: { in: ids } }, data: { version, revisionId: null, draftRevisionId: null } }),
  );

  const stored = new Map<number, StoredItem>();
  let lastRevision = (await tx.revision.findFirst({ orderBy: { id: 'desc' }, select: { id: true } }))?.id ?? 0;
  await inPages(counted, async (page, done) => {
    const rows = new ItemRows(version, encoding, encoding !== before.catalog.settings.encoding, () => ++lastRevision);
    for (const next of page) {
      const earlier = before.order.entry(next.item.id);
      stored.set(next.item.id, rows.add(next, earlier?.item.uuid === next.item.uuid ? earlier : undefined));
    }
    await rows.insert(tx);
    progress?.('Writing items', done, counted.length);
  });
  return stored;
}

/** The rows for a page of items. An item gets a new revision only for the side, live or draft, that changed. */
class ItemRows {
  readonly #pointers: ItemRow[] = [];
  readonly #revisions: Revision[] = [];
  readonly #translations: TranslationRevision[] = [];
  readonly #counts: TokenCount[] = [];

  constructor(
    private readonly version: number,
    private readonly encoding: Encoding,
    private readonly isNewEncoding: boolean,
    private readonly nextRevisionId: () => number,
  ) {}

  add({ item, counts }: CountedItem, earlier: Entry | undefined): StoredItem {
    const { version, encoding } = this;
    const writtenAt = mapValues(item.translations, (translation, language) => {
      const block = earlier?.block(language);
      return (block && sameGuidance(block.translation, translation) && block.writtenAt) || version;
    });
    const liveKept = earlier && isDeepStrictEqual({ ...earlier.item, draft: null }, { ...item, draft: null });
    const revision = (liveKept && earlier.revision) || this.#addLive(item, writtenAt);
    const draftRevision =
      earlier && isDeepStrictEqual(earlier.item.draft, item.draft) ? earlier.draftRevision : this.#addDraft(item);
    for (const [language, count] of !liveKept || this.isNewEncoding ? Object.entries(counts) : []) {
      this.#counts.push({ revisionId: revision, language, encoding, ...count });
    }
    this.#pointers.push({ id: item.id, version, revisionId: revision, draftRevisionId: draftRevision });
    return {
      revision,
      draftRevision,
      translations: mapValues(writtenAt, (at, language) => ({ writtenAt: at, counts: counts[language] })),
    };
  }

  async insert(tx: Transaction): Promise<void> {
    await tx.item.deleteMany({ where: { id: { in: this.#pointers.map(({ id }) => id) } } });
    await insertRows(tx, 'Item', this.#pointers);
    await insertRows(tx, 'Revision', this.#revisions);
    await insertRows(tx, 'TranslationRevision', this.#translations);
    await insertRows(tx, 'TokenCount', this.#counts);
  }

  #addLive(item: Item, writtenAt: Readonly<Record<string, number>>): number {
    const revisionId = this.#addRevision(item, false, fieldsOf(item));
    for (const [language, translation] of Object.entries(item.translations)) {
      this.#translations.push({ revisionId, language, ...translation, writtenAt: writtenAt[language] as number });
    }
    return revisionId;
  }

  #addDraft(item: Item): number | null {
    if (!item.draft) return null;
    const revisionId = this.#addRevision(item, true, item.draft.fields);
    for (const [language, wording] of Object.entries(item.draft.translations)) {
      this.#translations.push({
        revisionId,
        language,
        ...wordingOf(wording),
        status: 'DRAFT',
        writtenAt: this.version,
      });
    }
    return revisionId;
  }

  #addRevision({ id: itemId, uuid: itemUuid, language }: Item, draft: boolean, fields: object): number {
    const id = this.nextRevisionId();
    this.#revisions.push({
      id,
      itemId,
      itemUuid,
      version: this.version,
      draft,
      language,
      fields: JSON.stringify(fields),
    });
    return id;
  }
}
