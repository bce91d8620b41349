import { same } from '../../common/field-paths.ts';
import { own } from '../../common/records.ts';
import type { Catalog } from '../catalog.ts';
import { emptyTranslations } from '../empty-translations.ts';
import type { Item } from '../item.ts';
import type { Notice } from '../writes/import-report.ts';
import { toFileDraft } from './draft.ts';
import type { ParsedCatalogFile } from './format.ts';

/** What the user should know of a file's import. `items` are as the file has them, in its order. */
export function noticesOf(before: Catalog, after: Catalog, items: readonly Item[], file: ParsedCatalogFile): Notice[] {
  const notices: Notice[] = [];
  for (const [index, item] of items.entries()) {
    const { id, parent } = item;
    const idInFile = file.items[index]?.id ?? id;
    const stored = before.item(item.uuid);
    if (idInFile !== id && !stored)
      notices.push({
        code: 'NEW_ID',
        message: `The file's item ${idInFile} is item ${id} here, since an id belongs to one item for good.`,
        fix: "Nothing: the file's references follow it. Export again if the file should have the new ids.",
      });
    if (parent !== null && !after.item(parent))
      notices.push({
        code: 'UNRESOLVED_PARENT',
        message: `The parent of item ${id}, ${parent}, is not in the catalog.`,
        fix: 'Import the parent too, or correct the reference.',
      });
    if (stored?.draft && !same(toFileDraft(stored), toFileDraft(item)) && stored.draft !== item.draft)
      notices.push({
        code: 'DRAFT_REPLACED',
        message: `The draft of item ${id} gives way to what the file says.`,
        fix: 'It stays in the history. "scopewise undo" takes the import back.',
      });
    for (const language of Object.keys(stored?.translations ?? {}).filter((code) => !own(item.translations, code)))
      notices.push({
        code: 'TRANSLATION_REMOVED',
        message: `The "${language}" translation of item ${id} is removed, since the file's item lacks it.`,
        fix: 'It stays in the history. "scopewise undo" takes the import back.',
      });
    if (before.deletedItem(item.uuid))
      notices.push({
        code: 'ITEM_RETURNS',
        message: `Item ${id} was deleted, and comes back as the file has it. Agents and checks that name it apply to it again.`,
        fix: 'If this is another item, undo the import and give it an id that was never used.',
      });
    for (const language of emptyTranslations(item))
      notices.push({
        code: 'EMPTY_TRANSLATION',
        message: `The "${language}" translation of item ${id} has no content, so it is not published, and the original is delivered.`,
        fix: 'Give it content, or remove it.',
      });
  }
  for (const { id } of file.agents) {
    const { alwaysInclude = [], neverInclude = [] } = after.agents.get(id) ?? {};
    const unknown = [...alwaysInclude, ...neverInclude].filter((reference) => !after.item(reference));
    if (unknown.length > 0)
      notices.push({
        code: 'UNRESOLVED_REFERENCE',
        message: `The agent "${id}" names items that are not in the catalog: ${unknown.join(', ')}.`,
        fix: 'Name items by id or UUID. Such a reference binds when its item arrives.',
      });
  }
  const [otherItems, otherAgents] = [after.items.size - items.length, after.agents.size - file.agents.length];
  if (otherItems + otherAgents > 0)
    notices.push({
      code: 'NOT_IN_FILE',
      message: `The catalog keeps what the file does not have (items: ${otherItems}, agents: ${otherAgents}).`,
      fix: 'To make the catalog exactly what the file says, import with --prune.',
    });
  return notices;
}
