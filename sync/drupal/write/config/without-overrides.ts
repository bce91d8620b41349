import type { Agent } from '../../../../src/catalog/agent.ts';
import type { Catalog } from '../../../../src/catalog/catalog.ts';
import { mapReferences } from '../../../../src/catalog/references.ts';
import {
  type Difference,
  differences,
  same,
  valueAt,
  withListChange,
  withValueAt,
} from '../../../../src/common/field-paths.ts';
import { withUuids } from '../../../merge/with-uuids.ts';
import type { Field, Subject } from '../../../state/fields.ts';
import { SETTINGS_SUBJECT } from '../../../state/fields.ts';
import { CONSUMER_TYPE, OVERRIDES, under } from '../../format/config/names.ts';
import { type Lookup, withOverrides } from '../../format/config/overrides.ts';
import { readConfig } from '../../format/config/read-config.ts';
import type { SiteMemory } from '../../memory/memory.ts';
import { storedDocument } from '../../memory/stored-document.ts';
import type { Target } from '../target.ts';
import { configFieldsOf } from './local-edits.ts';

/** A field that the site does not use as it is stored: `from` is the stored value, and `to` the one in use. */
export type Override = Field & Difference;

/**
 * The site's overrides when it was last read. A consumer type that is switched off counts as an override of its agents'
 * `push`.
 */
export function overridesOf(target: Target): Override[] {
  const { setup } = target.memory;
  // A side file's override lapses once the stored value changes.
  const carried = (setup.sideOverrides ?? []).filter((override) =>
    same(valueAt(configFieldsOf(setup, override), override.path), override.from),
  );
  return [...overridesInConfig(target), ...carried];
}

function overridesInConfig({ memory, idMap, converts }: Target): Override[] {
  if (!memory.config.has(OVERRIDES) && under(memory.config, CONSUMER_TYPE).length === 0) return [];
  const read = (lookup: Lookup, withTypes: boolean): SiteMemory => {
    const objects = [...memory.config.keys()].flatMap((name) => {
      const document = name !== OVERRIDES && (withTypes || !name.startsWith(CONSUMER_TYPE)) && lookup(name);
      return document ? [[name, { hash: '', document }] as const] : [];
    });
    const { settings, scopes, agents } = readConfig({ config: new Map(objects), recipes: [] });
    const resolve = (reference: string): string => idMap.get(reference) ?? reference;
    return {
      ...memory.setup,
      settings,
      scopes: [...scopes],
      agents: [...agents].map(([id, agent]) => [id, mapReferences(agent, resolve)]),
    };
  };
  const remembered: Lookup = (name) => storedDocument(memory, name);
  // In a conversion the type's switch is lost, so it counts as stored, and each agent's own `push` is written as off.
  const [stored, used] = [read(remembered, converts), read(withOverrides(remembered), true)];
  const subjects: Subject[] = [
    SETTINGS_SUBJECT,
    ...used.scopes.map(([subject]) => ({ kind: 'SCOPE', subject }) as const),
    ...used.agents.map(([subject]) => ({ kind: 'AGENT', subject }) as const),
  ];
  return subjects.flatMap((subject) =>
    differences(configFieldsOf(stored, subject), configFieldsOf(used, subject)).map((found) => ({
      ...subject,
      ...found,
    })),
  );
}

/** Puts the stored value back wherever the catalog has an override's value. An edit that was made here stays. */
export function withoutOverrides(catalog: Catalog, overrides: readonly Override[]): Catalog {
  return overrides.reduce((current, override) => {
    const { kind, subject, path } = override;
    if (kind === 'SETTINGS') return current.with({ settings: undone(current.settings, override) });
    const scope = kind === 'SCOPE' && current.scopes.get(subject);
    if (scope) return current.with({ scopes: new Map([[subject, undone(scope, override)]]) });
    const agent = kind === 'AGENT' && current.agents.get(subject);
    if (!agent) return current;
    // An agent that only an override adds has no stored row, and gets none.
    const stored: Agent | null = path.length === 0 ? null : undone(withUuids(current, agent), override);
    return current.with({ agents: new Map([[subject, stored]]) });
  }, catalog);
}

function undone<Value>(object: Value, { path, from, to }: Override): Value {
  const ours = valueAt(object, path);
  if (same(ours, to)) return withValueAt(object, path, from);
  if (!Array.isArray(ours)) return object;
  const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
  return withValueAt(object, path, withListChange(listOf(from), listOf(to), ours));
}
