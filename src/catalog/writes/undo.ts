import { differences, type FieldPath, same, valueAt, withValueAt } from '../../common/field-paths.ts';
import { mapValues } from '../../common/records.ts';
import type { Catalog } from '../catalog.ts';
import { nameOfEdit, withDraft } from '../draft.ts';
import { itemsWith } from '../edits/dependents.ts';
import { listProblems, ScopewiseError } from '../errors.ts';
import { type DraftEdit, type Item, originalOf } from '../item.ts';
import type { ChangeSet } from './change-set.ts';
import type { ObjectChange } from './object-change.ts';

/**
 * The change set that takes a commit back, field by field, so that later edits of other fields stay. It is refused if a
 * later edit changed one of the same fields.
 */
export function planUndo(catalog: Catalog, version: number, changes: readonly ObjectChange[]): ChangeSet {
  const conflicts: string[] = [];
  const undone = { item: new Map(), agent: new Map(), scope: new Map(), check: new Map(), settings: new Map() };
  for (const change of changes) {
    const { kind, id } = change;
    if (kind === 'key') continue;
    const now =
      kind === 'settings' ? catalog.settings : kind === 'item' ? catalog.item(id) : catalog[`${kind}s`].get(id);
    const isItem = kind === 'item';
    const [before, after, current] = [change.before, change.after, now].map((object) =>
      isItem && object ? withEditsByName(object as Item) : object,
    );
    let result = current;
    for (const { path, from, to } of differences(after, before)) {
      const value = valueAt(current, path);
      if (same(value, to)) continue;
      if (same(value, from) && (path.length === 0 || valueAt(current, path.slice(0, -1)))) {
        result = withValueAt(result, path, to);
      } else conflicts.push(describeConflict(change, now, path));
    }
    if (result === current) continue;
    const key = isItem ? ((now ?? change.before) as Item).id : id;
    undone[kind].set(key, result ? (isItem ? withEditsAsList(result as ComparableItem) : result) : null);
  }

  const { item: items, agent: agents, scope: scopes, check: checks } = undone;
  const result: ChangeSet = { items, agents, scopes, checks, settings: undone.settings.get('') };
  conflicts.push(...laterChildren(catalog, catalog.with(result)));
  if (conflicts.length === 0) return result;
  const lead = `Version ${version} cannot be undone without overwriting later work, so nothing was changed.`;
  const lines = listProblems([...new Set(conflicts)], (conflict) => `  ${conflict}`);
  throw new ScopewiseError('CONFLICT', `${lead}\n${lines}\nUndo those later commits first, or edit by hand.`, {
    currentVersion: null,
  });
}

/**
 * An item with its draft's edits by name, so that each can be undone alone. `differences` never looks inside a list, so
 * each edit is wrapped in one, which keeps its value and its base together.
 */
type ComparableItem = Omit<Item, 'draft'> & { draft: Record<string, [DraftEdit]> };

const withEditsByName = (item: Item): ComparableItem => ({
  ...item,
  draft: mapValues(Object.fromEntries((item.draft ?? []).map((edit) => [nameOfEdit(edit), edit])), (edit) => [edit]),
});

const withEditsAsList = (item: ComparableItem): Item =>
  withDraft({ ...item, draft: null }, Object.values(item.draft).flat());

const nameOfItem = (item: Item): string => `item ${item.id} (${JSON.stringify(originalOf(item).label)})`;

function describeConflict({ kind, id, before, after }: ObjectChange, now: object | undefined, path: FieldPath): string {
  const object =
    kind === 'item'
      ? nameOfItem((now ?? after ?? before) as Item)
      : kind === 'settings'
        ? 'the settings'
        : `the ${kind} ${JSON.stringify(id)}`;
  if (!now) return `A later commit deleted ${object}.`;
  if (!after) return `A later commit created ${object} again.`;
  return `A later commit changed ${path.length > 0 ? `${path.join('.')} of ` : ''}${object}.`;
}

/** Undoing an item's creation would leave the children that it has gained since without their parent. */
function laterChildren(before: Catalog, after: Catalog): string[] {
  return itemsWith(after.items.values(), ({ parent }) =>
    Boolean(parent && before.item(parent) && !after.item(parent)),
  ).map((child) => `The parent of ${nameOfItem(child)} would be removed.`);
}
