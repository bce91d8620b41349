import type { Agent } from '../../../../src/catalog/agent.ts';
import { isUuid, label, name, scopeValue } from '../../../../src/catalog/primitives.ts';
import { limitSchemas } from '../../../../src/catalog/settings.ts';
import type { SourceAgent } from '../../../state/fields.ts';
import { groupRows, readScopeMap } from '../scope-values.ts';
import type { YamlNode } from '../yaml/node.ts';
import { type ConfigKeys, flagKey, MODE_NAMES, numberKey, type OnUnusable, orNull, readKeys } from './keys.ts';

export const REFERENCE_KEYS = {
  alwaysInclude: ['always_include'],
  neverInclude: ['never_include', 'excluded_subcontext'],
} as const;

export const AGENT_KEYS: ConfigKeys<Pick<Agent, 'push' | 'maxGlobalItems' | 'maxItems' | 'maxTokens' | 'mode'>> = {
  push: flagKey('allow_context_injection', 'push_enabled'),
  maxGlobalItems: orNull(numberKey(limitSchemas.maxGlobalItems, 'max_global_items')),
  maxItems: orNull(numberKey(limitSchemas.maxItems, 'max_items')),
  maxTokens: orNull(numberKey(limitSchemas.maxTokens, 'max_tokens')),
  mode: {
    names: ['selection_mode'],
    read: (at) => at.optional()?.oneOf({ ...MODE_NAMES, inherit: null }) ?? null,
    write: (mode) => mode?.toLowerCase(),
  },
};

/**
 * Reads an agent's reference to an item. An id gets the prefix `drupal:`, since the catalog would take a bare number
 * for one of its own ids.
 */
export function readReference(at: YamlNode): string {
  const text = at.text(name);
  return isUuid(text) ? text.toLowerCase() : `drupal:${text}`;
}

export const labelReference = (text: string): string => `label:${text.trim().toLowerCase().replace(/\s+/g, ' ')}`;

export const readLabelReference = (at: YamlNode): string => at.check(scopeValue, labelReference(at.text(label)));

/** The type of consumer that gets context pushed to it unless its row says otherwise. */
export const AGENT_TYPE = 'agent';

export interface AgentRow {
  key: string;
  row: YamlNode;
  /** The type of consumer, such as `agent` or `translate`. */
  type: string;
}

/** The rows of `ai_context.agents` or `ai_context.consumers`, by the id that the agent has here. */
export function agentRows(list: YamlNode): Map<string, AgentRow> {
  const rows = new Map<string, AgentRow>();
  for (const [key, row] of list.entries()) {
    const given = row.get('consumer_id', 'id');
    const text = given.isSet || Array.isArray(list.tree) ? given.text() : key;
    const id = given.check(name, row.has('id') && !row.has('consumer_id') ? text : text.replace(/^agent:/, ''));
    if (rows.has(id)) given.fail(`The agent "${id}" is listed twice.`);
    const type =
      list.path.at(-1) === 'consumers'
        ? (row.get('type').optional()?.text() ?? /^([^:]+):/.exec(text)?.[1])
        : undefined;
    rows.set(id, { key, row, type: type ?? AGENT_TYPE });
  }
  return rows;
}

export function readAgent(
  row: YamlNode,
  reference: (at: YamlNode) => string = readReference,
  type: string = AGENT_TYPE,
  onUnusable?: OnUnusable,
): SourceAgent {
  const references = (keys: readonly string[]): string[] => [
    ...new Set(
      keys.flatMap((key) =>
        row
          .get(key)
          .list()
          .filter((at) => at.isSet)
          .map(reference),
      ),
    ),
  ];
  return {
    push: type === AGENT_TYPE,
    maxGlobalItems: null,
    maxItems: null,
    maxTokens: null,
    mode: null,
    ...readKeys(AGENT_KEYS, row, onUnusable),
    alwaysInclude: references(REFERENCE_KEYS.alwaysInclude),
    neverInclude: references(REFERENCE_KEYS.neverInclude),
    subscriptions: groupRows(readScopeMap(row.get('scope_subscriptions'))),
  };
}
