import type { Agent } from '../../../src/catalog/agent.ts';
import type { Catalog } from '../../../src/catalog/catalog.ts';
import { listProblems, ScopewiseError } from '../../../src/catalog/errors.ts';
import { type Item, originalOf } from '../../../src/catalog/item.ts';
import type { Notice } from '../../../src/catalog/writes/import-report.ts';
import { noticeAbout, quote } from '../../notices.ts';
import type { ReferenceResolver } from '../../source.ts';
import type { SourceState } from '../../state/state.ts';
import { labelReference } from '../format/config/agents.ts';
import type { IdMap } from '../format/references.ts';
import type { Memory } from '../memory/memory.ts';

/** Turns the ids and labels by which Drupal names items into UUIDs. It never guesses. */
export class Resolver implements ReferenceResolver {
  readonly bindings: Map<string, string>;
  private readonly byId = new Map<string, string>();
  private byLabel: Map<string, Item[]> | undefined;

  constructor(
    private readonly catalog: Catalog,
    private readonly links: SourceState['links'],
    private readonly idMap: IdMap,
    private readonly memory: Memory,
  ) {
    for (const { externalId, uuid } of links.values()) if (externalId) this.byId.set(`drupal:${externalId}`, uuid);
    this.bindings = new Map(memory.setup.bindings.filter(([reference]) => !this.byId.has(reference)));
    // A new item that is set aside gets no stored link, but an agent's row must still be able to name it.
    for (const [reference, uuid] of this.byId)
      if (!catalog.item(uuid) && !memory.links.has(uuid)) this.bindings.set(reference, uuid);
  }

  readonly resolve = (reference: string): string => {
    const linked = this.byId.get(reference);
    if (linked) return linked;
    const mapped = this.idMap.get(reference);
    const [labelled, another] = this.labelled(reference);
    const uuid = mapped && !this.links.get(mapped)?.gone ? mapped : (!another && labelled?.uuid) || mapped;
    if (uuid) this.bindings.set(reference, uuid);
    return uuid ?? reference;
  };

  /**
   * Refuses a never include whose Drupal id may belong to an item here. It asks only if the never include is new, or a new
   * item lacks a Drupal id, since an earlier merge has settled the other cases.
   */
  assertNeverIncludesKnown(agents: Iterable<Agent>): void {
    const withoutId = [...this.links.values()].filter(({ externalId, gone }) => externalId === null && !gone);
    const hasNewItem = withoutId.some(({ uuid }) => !this.memory.links.has(uuid));
    const problems = [...agents].flatMap((agent) => {
      const before = new Set(this.catalog.agents.get(agent.id)?.neverInclude);
      return agent.neverInclude.flatMap((reference) => {
        const lead = `The agent "${agent.id}" must never include`;
        if (this.idMap.has(reference)) return [];
        if (this.labelled(reference).length > 1) return [`${lead} "${reference}", and several items have that label.`];
        const mayMeanAnItem =
          /^drupal:\d+$/.test(reference) && withoutId.length > 0 && (hasNewItem || !before.has(reference));
        return mayMeanAnItem
          ? [`${lead} Drupal's item ${reference.slice('drupal:'.length)}, and the files do not say which item that is.`]
          : [];
      });
    });
    if (problems.length === 0) return;
    const fix =
      'Nothing was imported. Give the UUID of each with --id-map, or null if the item no longer exists; or sync through Drush, which knows the ids.';
    throw new ScopewiseError('BAD_FILE', `${listProblems(problems, String)}\n${fix}`);
  }

  unresolvedNotices(catalog: Catalog, agent: Agent): Notice[] {
    return (['alwaysInclude', 'neverInclude'] as const).flatMap((list) =>
      noticeAbout(
        agent[list].filter((reference) => !catalog.item(reference)).map(quote),
        'UNRESOLVED_REFERENCE',
        `The agent "${agent.id}" ${list === 'alwaysInclude' ? 'always' : 'never'} includes items that could not be found`,
        "Import those items, give Drupal's ids with --id-map, or sync through Drush. The references are kept, and bind then.",
      ),
    );
  }

  /** The items that a label reference may mean. Two are enough to show that it is ambiguous. */
  private labelled(reference: string): Item[] {
    if (!reference.startsWith('label:')) return [];
    if (!this.byLabel) {
      this.byLabel = new Map();
      for (const { uuid, gone } of this.links.values()) {
        const item = gone ? undefined : this.catalog.item(uuid);
        const label = item && labelReference(originalOf(item).label);
        if (item && label) this.byLabel.set(label, [item, ...(this.byLabel.get(label)?.slice(0, 1) ?? [])]);
      }
    }
    return this.byLabel.get(reference) ?? [];
  }
}
