import type { MigrationDriver } from '../database/migrate.ts';
import { convertDrafts } from './0002-drafts.ts';
import { literal } from './literal.ts';

/** The summaries of the edits that changed nothing but items, and left a revision or a tombstone for each. */
const IS_ITEM_EDIT = `(summary IN ('createItem', 'updateItem', 'publishItem', 'unpublishItem', 'deleteTranslation', 'deleteItem')
  OR summary LIKE 'revertItem %')`;

/** Every mutation's name is one word, and every import's or pull's summary has more. */
const IS_IMPORT = `(summary LIKE '% %' AND summary NOT LIKE 'revertItem %')`;

const ROWS_IN_A_STATEMENT = 500;

/** Fills in what `0002_history` adds, from what the first format had. */
export async function upgradeToHistory(driver: MigrationDriver): Promise<void> {
  await driver.run(`
    UPDATE "Item" SET uuid = latest."itemUuid"
      FROM (SELECT "itemId", "itemUuid" FROM "Revision" WHERE id IN (SELECT MAX(id) FROM "Revision" GROUP BY "itemId")) latest
      WHERE latest."itemId" = "Item".id;
    UPDATE "Item" SET "fromFile" = TRUE WHERE uuid IN (
      SELECT "itemUuid" FROM "Revision" JOIN "Commit" USING (version)
        WHERE id IN (SELECT MIN(id) FROM "Revision" GROUP BY "itemUuid")
          AND (summary LIKE 'import %' OR summary = 'load the example'));
    UPDATE "Commit" SET undoable = TRUE WHERE ${IS_ITEM_EDIT};
    UPDATE "Head" SET "editedExample" = TRUE WHERE NOT example
      AND EXISTS (SELECT 1 FROM "Commit" WHERE version = 1 AND summary = 'load the example')
      AND NOT EXISTS (SELECT 1 FROM "Commit" WHERE version > 1 AND ${IS_IMPORT});
    -- The first import removed these with the example, and left their ids free for later files.
    UPDATE "Item" SET uuid = NULL, "fromFile" = FALSE WHERE "revisionId" IS NULL AND version = 2
      AND EXISTS (SELECT 1 FROM "Commit" WHERE version = 1 AND summary = 'load the example')
      AND EXISTS (SELECT 1 FROM "Commit" WHERE version = 2 AND ${IS_IMPORT});
    INSERT INTO "Change" (version, kind, subject, after) SELECT version, kind, id, data FROM "Definition" WHERE data IS NOT NULL;
  `);
  const rows = (await itemChanges(driver)).map((row) => `(${row.map(literal).join(', ')})`);
  for (let start = 0; start < rows.length; start += ROWS_IN_A_STATEMENT) {
    const values = rows.slice(start, start + ROWS_IN_A_STATEMENT).join(', ');
    await driver.run(`INSERT INTO "Change" (version, kind, subject, before, after) VALUES ${values}`);
  }
  await convertDrafts(driver);
  await unbindKeys(driver);
}

type ChangeRow = [version: number, kind: 'item', uuid: string, before: string | null, after: string | null];
type State = [revision: number, draftRevision: number | null];

/**
 * Each item's states in turn. The first format did not record when a draft ended. So an earlier draft is taken to last
 * only through unpublishing and imports, and only until the next discard, whichever item that was for.
 */
async function itemChanges(driver: MigrationDriver): Promise<ChangeRow[]> {
  const pointers = await driver.rows<[number, number, number | null, number | null]>(
    'SELECT id, version, "revisionId", "draftRevisionId" FROM "Item"',
  );
  const currentDrafts = new Set(pointers.map(([, , , draft]) => draft));
  const versionsWhere = async (condition: string): Promise<number[]> =>
    (await driver.rows<[number]>(`SELECT version FROM "Commit" WHERE ${condition}`)).flat();
  const keepsDrafts = new Set(await versionsWhere(`summary = 'unpublishItem' OR ${IS_IMPORT}`));
  const discards = await versionsWhere(`summary = 'discardDraft'`);
  const draftedAt = new Map<number | null, number>();
  const lasts = (draft: number | null, until: number): boolean =>
    currentDrafts.has(draft) ||
    (keepsDrafts.has(until) && !discards.some((version) => version > (draftedAt.get(draft) ?? 0) && version < until));
  const changes = new Map<string, ChangeRow>();
  const states = new Map<string, State | undefined>();
  const owners = new Map<number, string>();
  const record = (version: number, uuid: string, state: State | undefined): void => {
    const [before, after] = [states.get(uuid), state].map((value) => (value ? JSON.stringify(value) : null));
    const key = `${version} ${uuid}`;
    if (before !== after)
      changes.set(key, [
        version,
        'item',
        uuid,
        changes.has(key) ? (changes.get(key)?.[3] ?? null) : (before ?? null),
        after ?? null,
      ]);
    states.set(uuid, state);
  };

  const revisions = await driver.rows<[number, number, string, number, boolean | number]>(
    'SELECT id, "itemId", "itemUuid", version, draft FROM "Revision" ORDER BY id',
  );
  const idOfItem = new Map<string, number>();
  for (const [id, itemId, uuid, version, isDraft] of revisions) {
    // An import could give one item's id to another, which deleted the first.
    const owner = owners.get(itemId) ?? uuid;
    if (owner !== uuid && idOfItem.get(owner) === itemId) record(version, owner, undefined);
    owners.set(itemId, uuid);
    idOfItem.set(uuid, itemId);
    const [live = id, draft = null] = states.get(uuid) ?? [];
    if (isDraft) draftedAt.set(id, version);
    record(version, uuid, isDraft ? [live, id] : [id, draft && lasts(draft, version) ? draft : null]);
  }
  for (const [id, version, live, draft] of pointers) {
    const uuid = owners.get(id);
    if (uuid && idOfItem.get(uuid) === id) record(version, uuid, live === null ? undefined : [live, draft]);
  }
  return [...changes.values()];
}

/** A key of an agent that is gone would work for the next agent with that id. */
async function unbindKeys(driver: MigrationDriver): Promise<void> {
  const agents = (
    await driver.rows<[string]>(`SELECT id FROM "Definition" WHERE kind = 'agent' AND data IS NOT NULL`)
  ).flat();
  for (const [id, stored] of await driver.rows<[string, string]>('SELECT id, limits FROM "ApiKey"')) {
    const limits: { agents: string[] } = JSON.parse(stored);
    const kept = JSON.stringify({ ...limits, agents: limits.agents.filter((agent) => agents.includes(agent)) });
    await driver.run(`UPDATE "ApiKey" SET limits = ${literal(kept)} WHERE id = ${literal(id)}`);
  }
}
