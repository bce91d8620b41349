import type { Agent } from '../../../../src/catalog/agent.ts';
import type { Catalog } from '../../../../src/catalog/catalog.ts';
import { conflictTest } from '../../../merge/conflict.ts';
import { withUuids } from '../../../merge/with-uuids.ts';
import type { Subject } from '../../../state/fields.ts';
import { SETTINGS_SUBJECT, subjectKey } from '../../../state/fields.ts';
import { AGENTS, CONSUMER_TYPE, CONSUMERS, SCOPE_SETTINGS, SETTINGS, under } from '../../format/config/names.ts';
import { scopeIdOf } from '../../format/releases.ts';
import type { YamlNode } from '../../format/yaml/node.ts';
import { asMap, type TreeMap } from '../../format/yaml/tree.ts';
import { storedDocument } from '../../memory/stored-document.ts';
import type { Target } from '../target.ts';
import { type Override, overridesOf, withoutOverrides } from './without-overrides.ts';
import { type AgentWriting, writeAgents } from './write-agents.ts';
import { writeScope } from './write-scope.ts';
import { writeSettings } from './write-settings.ts';

/** One of the module's config objects as the catalog would have it. */
export interface WrittenConfig {
  name: string;
  tree: TreeMap;
  /** The object as Drupal last had it, unless that was in another release's form. */
  stored: YamlNode | undefined;
  /** The settings, scope or agents that the object stores. */
  subjects: Subject[];
  /** The fields of those subjects that the site overrides. */
  overridden: Override[];
}

export const agentsConfigName = ({ can }: Target): string => (can.agentRows === 'CONSUMERS' ? CONSUMERS : AGENTS);

/**
 * Writes the module's config objects. Whatever is in conflict stays as Drupal has it, and so does an agent that was
 * deleted here, unless `removesAgents` is set. A value that the site has only from an override is never written.
 */
export function writeConfig(
  catalog: Catalog,
  target: Target,
  nameItem: AgentWriting['nameItem'],
  removesAgents: boolean,
): WrittenConfig[] {
  const overrides = overridesOf(target);
  return writeObjects(withoutOverrides(catalog, overrides), target, nameItem, removesAgents).map((object) => ({
    ...object,
    overridden: overrides.filter((override) =>
      object.subjects.some((subject) => subjectKey(subject) === subjectKey(override)),
    ),
  }));
}

type WrittenObject = Omit<WrittenConfig, 'overridden'>;

function writeObjects(
  catalog: Catalog,
  target: Target,
  nameItem: AgentWriting['nameItem'],
  removesAgents: boolean,
): WrittenObject[] {
  const { memory } = target;
  const isInConflict = conflictTest(memory.conflicts);
  const stored = (name: string | undefined): YamlNode | undefined =>
    name && target.lastRead?.itemEntities !== false ? storedDocument(memory, name) : undefined;
  const single = (name: string, subject: Subject, old: YamlNode | undefined, write: () => TreeMap): WrittenObject[] =>
    isInConflict(subject)
      ? []
      : [{ name, tree: write(), stored: target.converts ? undefined : old, subjects: [subject] }];

  const scopeNames = new Map(
    under(memory.config, SCOPE_SETTINGS).map(([name]) => [scopeIdOf(name), SCOPE_SETTINGS + name]),
  );
  const scopes = [...catalog.scopes.values()]
    .filter(({ id }) => target.hasScope(id))
    .flatMap((scope) => {
      const old = stored(scopeNames.get(scope.id));
      return single(SCOPE_SETTINGS + target.scopeName(scope.id), { kind: 'SCOPE', subject: scope.id }, old, () =>
        writeScope(scope, old, target),
      );
    });

  const agents = new Map<string, Agent | null>([
    ...(removesAgents ? memory.setup.agents.map(([id]) => [id, null] as const) : []),
    ...[...catalog.agents].map(([id, agent]) => [id, withUuids(catalog, agent)] as const),
  ]);
  for (const { kind, subject } of memory.conflicts) if (kind === 'AGENT') agents.delete(subject);
  const name = agentsConfigName(target);
  // Rows with `context_items` have other keys too that no later release knows, so a conversion writes them anew.
  const hasOwnKeys = [target.lastRead, target.can].some((release) => release?.agentRows === 'CONTEXT_ITEMS');
  const oldAgents = target.converts && hasOwnKeys ? undefined : stored(name);
  // The catalog has no switch for a type of consumer, so these go back as they came.
  const types = (target.converts ? [] : under(memory.config, CONSUMER_TYPE)).map(([type]) => {
    const old = stored(CONSUMER_TYPE + type);
    return { name: CONSUMER_TYPE + type, tree: asMap(old?.tree), stored: old, subjects: [] };
  });

  return [
    ...single(SETTINGS, SETTINGS_SUBJECT, stored(SETTINGS), () =>
      writeSettings(catalog.settings, stored(SETTINGS), target),
    ),
    ...scopes,
    ...types,
    {
      name,
      tree: writeAgents(oldAgents, { target, agents, nameItem }),
      stored: oldAgents,
      subjects: [...agents.keys()].map((subject) => ({ kind: 'AGENT', subject })),
    },
  ];
}
