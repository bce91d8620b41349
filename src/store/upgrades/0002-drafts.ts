import { fingerprintOf, liveValue } from '../../catalog/draft.ts';
import type { DraftEdit, Item } from '../../catalog/item.ts';
import { type FieldPath, keysOf, same, valueAt } from '../../common/field-paths.ts';
import type { MigrationDriver } from '../database/migrate.ts';
import { literal } from './literal.ts';

type Values = Readonly<Record<string, unknown>>;

/** A revision of the first format. A draft has each field and each text that it touches whole. */
interface OldRevision {
  readonly fields: Values;
  readonly translations: Values;
}

const NO_DRAFT: OldRevision = { fields: {}, translations: {} };
const PARTS = ['label', 'purpose', 'description', 'content'];

/**
 * Turns each stored draft into a list of edits. A draft of the first format does not say which of its values were edited
 * and which were copied, so this replays an item's saves: an edit is what a save changed from what its editor saw.
 */
export async function convertDrafts(driver: MigrationDriver): Promise<void> {
  for (const [uuid] of await driver.rows<[string]>('SELECT DISTINCT "itemUuid" FROM "Revision" WHERE draft')) {
    const revisions = await driver.rows<[number, boolean | number, string]>(
      `SELECT id, draft, fields FROM "Revision" WHERE "itemUuid" = ${literal(uuid)} ORDER BY id`,
    );
    let [live, draft] = [NO_DRAFT, NO_DRAFT];
    let edits: DraftEdit[] = [];
    for (const [id, isDraft, fields] of revisions) {
      const revision = { fields: JSON.parse(fields), translations: await textsOf(driver, id) };
      if (isDraft) {
        edits = editsOf(live, draft, revision, edits);
        draft = revision;
        const stored = edits.map((edit) => (edit.path[0] === 'translations' ? { ...edit, value: undefined } : edit));
        await driver.run(`UPDATE "Revision" SET fields = ${literal(JSON.stringify(stored))} WHERE id = ${id}`);
      } else {
        // What the live item now has was published, and has left the draft.
        live = revision;
        draft = {
          fields: unlike(live.fields, draft.fields),
          translations: unlike(live.translations, draft.translations),
        };
        const waiting = new Set(pathsOf(live, draft).map(String));
        edits = edits.filter(({ path }) => waiting.has(String(path)));
      }
    }
  }
}

const unlike = (live: Values, drafted: Values): Values =>
  Object.fromEntries(Object.entries(drafted).filter(([key, value]) => !same(value, live[key])));

/** The item as an editor saw it, with the draft laid over the live values. */
const seenWith = (live: OldRevision, draft: OldRevision): Item =>
  ({ ...live.fields, ...draft.fields, translations: { ...live.translations, ...draft.translations } }) as Item;

/** Each place at which the draft may hold an edit. */
function pathsOf(live: OldRevision, draft: OldRevision): FieldPath[] {
  const scopesIn = (field: string): string[] =>
    keysOf(...[live, draft].map(({ fields }) => (valueAt(fields, [field]) ?? {}) as Values));
  return [
    ...Object.keys(draft.fields).flatMap((field) =>
      field === 'scope' || field === 'exclude' ? scopesIn(field).map((scope) => [field, scope]) : [[field]],
    ),
    ...Object.keys(draft.translations).flatMap((language) => PARTS.map((part) => ['translations', language, part])),
  ];
}

function editsOf(
  live: OldRevision,
  earlier: OldRevision,
  saved: OldRevision,
  known: readonly DraftEdit[],
): DraftEdit[] {
  return pathsOf(live, saved).flatMap((path) => {
    const [now, seen, value] = [NO_DRAFT, earlier, saved].map((draft) => liveValue(seenWith(live, draft), path));
    const base = known.find((edit) => String(edit.path) === String(path))?.base;
    // A value that the save left alone is an edit only if it was one before. Otherwise it is an outdated copy.
    const isEdit = !same(value, now) && (base !== undefined || !same(value, seen));
    return isEdit ? { path, value, base: base ?? fingerprintOf(seen) } : [];
  });
}

async function textsOf(driver: MigrationDriver, id: number): Promise<Values> {
  const rows = await driver.rows<string[]>(
    `SELECT language, ${PARTS.join(', ')} FROM "TranslationRevision" WHERE "revisionId" = ${id}`,
  );
  return Object.fromEntries(
    rows.map(([language, ...texts]) => [language, Object.fromEntries(PARTS.map((part, at) => [part, texts[at]]))]),
  );
}
