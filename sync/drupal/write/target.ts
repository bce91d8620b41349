import { isUuid } from '../../../src/catalog/primitives.ts';
import type { WithBases } from '../../state/state.ts';
import { agentRows, readAgent } from '../format/config/agents.ts';
import { AGENTS, CONSUMERS, SCOPE_SETTINGS, under } from '../format/config/names.ts';
import type { Memory } from '../memory/memory.ts';
import { storedDocument } from '../memory/stored-document.ts';
import { scopeIdOf, scopeNameIn, scopesOfRelease, since, type TargetRelease } from '../releases.ts';

const FIELDS_SINCE_BETA4 = ['priority', 'inherit_parent_scope', 'entity_items'];
const OTHER_FIELDS = ['parent', 'subcontext_type', 'scope'];

/** The Drupal that an export or a push writes for: what it can hold, and what it calls things. */
export class Target {
  /** What was read is from another release, so its layout does not fit. */
  readonly converts: boolean;
  /** The site's agents name items by UUID, as later releases may, and not by id. */
  readonly namesByUuid: boolean;
  private readonly scopeNames: Map<string, string>;
  private readonly uuids = new Map<string, string>();
  private readonly ids = new Map<string, string>();

  /** `siteFields` are the item's fields on a live site. Files have only the release to go by. */
  constructor(
    readonly release: TargetRelease,
    readonly memory: WithBases<Memory>,
    private readonly siteFields?: readonly string[],
  ) {
    this.converts = memory.setup.release !== null && memory.setup.release !== release;
    this.namesByUuid = !this.converts && hasUuidReference(memory);
    const known = [
      ...scopesOfRelease(release),
      ...(memory.setup.release === 'alpha' ? [] : memory.setup.scopes.map(([id]) => id)),
    ];
    this.scopeNames = new Map([
      ...known.map((id) => [id, scopeNameIn(release, id)] as const),
      ...(this.converts ? [] : under(memory.config, SCOPE_SETTINGS).map(([name]) => [scopeIdOf(name), name] as const)),
    ]);
    const linked = [...memory.links.values()].map(({ externalId, uuid }) => [`drupal:${externalId}`, uuid] as const);
    for (const [reference, uuid] of [...memory.setup.bindings, ...linked]) {
      // Alpha's ids are machine names, which no later release knows.
      if (!/^drupal:\d+$/.test(reference)) continue;
      this.uuids.set(reference, uuid);
      this.ids.set(uuid, reference.slice('drupal:'.length));
    }
  }

  /** Before beta5, Drupal cannot import an item's scope from a file. */
  get holdsItemScopes(): boolean {
    return this.siteFields !== undefined || since(this.release, 'beta5');
  }

  get entityField(): string {
    return this.hasField('entity_items') ? 'entity_items' : 'target_entities';
  }

  /** References such as `drupal:12`, and their UUIDs. */
  get idMap(): ReadonlyMap<string, string> {
    return this.uuids;
  }

  hasField(name: string): boolean {
    const ofRelease = since(this.release, 'beta4') ? FIELDS_SINCE_BETA4 : ['target_entities'];
    return (this.siteFields ?? [...OTHER_FIELDS, ...ofRelease]).includes(name);
  }

  hasScope(id: string): boolean {
    return this.scopeNames.has(id);
  }

  /** Whether an item's values in this scope arrive. */
  holdsValuesOf(id: string): boolean {
    return id === 'entity_item' ? this.hasField(this.entityField) : this.holdsItemScopes && this.hasScope(id);
  }

  scopeName(id: string): string {
    return this.scopeNames.get(id) ?? id;
  }

  /** Drupal's id for a UUID, or for a reference that holds one. */
  drupalId(reference: string): string | undefined {
    return this.ids.get(reference) ?? /^drupal:(\d+)$/.exec(reference)?.[1];
  }

  /** What an agent's row calls an item. Nothing, if that is not known. */
  itemName(reference: string): string | undefined {
    return this.namesByUuid && isUuid(reference) ? reference : this.drupalId(reference);
  }
}

function hasUuidReference(memory: Memory): boolean {
  const list = storedDocument(memory, CONSUMERS)?.get('consumers') ?? storedDocument(memory, AGENTS)?.get('agents');
  return [...(list ? agentRows(list).values() : [])]
    .map(({ row }) => readAgent(row))
    .some(({ alwaysInclude, neverInclude }) => [...alwaysInclude, ...neverInclude].some(isUuid));
}
