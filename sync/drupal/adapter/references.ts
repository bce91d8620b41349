import type { Agent } from '../../../src/catalog/agent.ts';
import type { Catalog } from '../../../src/catalog/catalog.ts';
import { listProblems, ScopewiseError } from '../../../src/catalog/errors.ts';
import { type Item, originalOf } from '../../../src/catalog/item.ts';
import { mapReferences, type References } from '../../../src/catalog/references.ts';
import type { Notice } from '../../../src/catalog/writes/import-report.ts';
import type { Survey } from '../../merge/changed-items.ts';
import { noticeAbout, quote } from '../../notices.ts';
import { labelReference } from '../format/config/agents.ts';
import type { Memory } from '../memory/memory.ts';

/** The agent with every item that the catalog has named by its UUID. */
export const withUuids = <Value extends References>(catalog: Catalog, agent: Value): Value =>
  mapReferences(agent, (reference) => catalog.item(reference)?.uuid ?? reference);

/** Turns the ids and labels by which Drupal names items into UUIDs. It never guesses. */
export class Resolver {
  /** Those of this merge that the links alone would not give again. */
  readonly bindings: Map<string, string>;
  private readonly byId = new Map<string, string>();
  private byLabel: Map<string, Item[]> | undefined;

  constructor(
    private readonly catalog: Catalog,
    private readonly survey: Survey,
    private readonly memory: Memory,
  ) {
    for (const { drupalId, uuid } of survey.links.values()) if (drupalId) this.byId.set(`drupal:${drupalId}`, uuid);
    this.bindings = new Map(memory.site.bindings.filter(([reference]) => !this.byId.has(reference)));
  }

  readonly resolve = (reference: string): string => {
    const linked = this.byId.get(reference);
    if (linked) return linked;
    const mapped = this.survey.idMap.get(reference);
    const [labelled, another] = this.labelled(reference);
    const uuid = mapped && !this.survey.links.get(mapped)?.gone ? mapped : (!another && labelled?.uuid) || mapped;
    if (uuid) this.bindings.set(reference, uuid);
    return uuid ?? reference;
  };

  /** Refuses a never include that may mean an item which would then be delivered. Only what is new can raise the doubt. */
  assertNeverIncludesKnown(agents: Iterable<Agent>): void {
    const unnumbered = [...this.survey.links.values()].filter(({ drupalId, gone }) => drupalId === null && !gone);
    const hasNewItem = unnumbered.some(({ uuid }) => !this.memory.links.has(uuid));
    const doubts = [...agents].flatMap((agent) => {
      const before = new Set(this.catalog.agents.get(agent.id)?.neverInclude);
      return agent.neverInclude.flatMap((reference) => {
        const lead = `The agent "${agent.id}" must never include`;
        if (this.survey.idMap.has(reference)) return [];
        if (this.labelled(reference).length > 1) return [`${lead} "${reference}", and several items have that label.`];
        const isDoubtful =
          /^drupal:\d+$/.test(reference) && unnumbered.length > 0 && (hasNewItem || !before.has(reference));
        return isDoubtful
          ? [`${lead} Drupal's item ${reference.slice('drupal:'.length)}, and the files do not say which item that is.`]
          : [];
      });
    });
    if (doubts.length === 0) return;
    const fix =
      'Nothing was imported. Give the UUID of each with --id-map, or null if the item no longer exists; or sync through Drush, which knows the ids.';
    throw new ScopewiseError('BAD_FILE', `${listProblems(doubts, String)}\n${fix}`);
  }

  private labelled(reference: string): Item[] {
    if (!reference.startsWith('label:')) return [];
    if (!this.byLabel) {
      this.byLabel = new Map();
      for (const { uuid, gone } of this.survey.links.values()) {
        const item = gone ? undefined : this.catalog.item(uuid);
        const label = item && labelReference(originalOf(item).label);
        if (item && label) this.byLabel.set(label, [item, ...(this.byLabel.get(label)?.slice(0, 1) ?? [])]);
      }
    }
    return this.byLabel.get(reference) ?? [];
  }
}

export function unresolvedNotices(catalog: Catalog, agent: Agent): Notice[] {
  return (['alwaysInclude', 'neverInclude'] as const).flatMap((list) =>
    noticeAbout(
      agent[list].filter((reference) => !catalog.item(reference)).map(quote),
      'UNRESOLVED_REFERENCE',
      `The agent "${agent.id}" ${list === 'alwaysInclude' ? 'always' : 'never'} includes items that could not be found`,
      "Import those items, give Drupal's ids with --id-map, or sync through Drush. The references are kept, and bind then.",
    ),
  );
}
