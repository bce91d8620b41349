import type { Agent } from '../../../../src/catalog/agent.ts';
import { canBeSubscribable } from '../../../../src/catalog/scope.ts';
import { keysOf, same } from '../../../../src/common/field-paths.ts';
import { own } from '../../../../src/common/records.ts';
import { onlyScopes } from '../../../only-scopes.ts';
import type { SourceAgent } from '../../../state/fields.ts';
import {
  AGENT_KEYS,
  AGENT_TYPE,
  type AgentRow,
  agentRows,
  REFERENCE_KEYS,
  readAgent,
  readReference,
} from '../../format/config/agents.ts';
import { ignoreUnusable, writeKeys } from '../../format/config/keys.ts';
import { scopeIdOf } from '../../format/releases.ts';
import { readScopeValue } from '../../format/scope-values.ts';
import { editList } from '../../format/yaml/edit.ts';
import { nodeOf, YamlNode } from '../../format/yaml/node.ts';
import { asMap, mapOf, setInOrder, type Tree, type TreeMap } from '../../format/yaml/tree.ts';
import { safeText } from '../../format/yaml/write.ts';
import type { Target } from '../target.ts';

const ROW_ORDER = [
  'always_include',
  'never_include',
  'excluded_subcontext',
  'loop_aware',
  'allow_context_injection',
  'scope_subscriptions',
];

export interface AgentWriting {
  target: Target;
  /**
   * By id, each agent with its items named by UUID. Null removes the agent's row, and a row that is not listed stays as
   * it is.
   */
  agents: ReadonlyMap<string, Agent | null>;
  /** Gives the name of an item in an agent's list, or undefined to leave the reference out. */
  nameItem(reference: string, agent: Agent, list: keyof typeof REFERENCE_KEYS): string | undefined;
}

/** Writes `ai_context.agents` or `ai_context.consumers`, whichever the release has. */
export function writeAgents(stored: YamlNode | undefined, writing: AgentWriting): TreeMap {
  const { agents, target } = writing;
  const listKey = target.can.agentRows === 'CONSUMERS' ? 'consumers' : 'agents';
  const old = (stored ?? nodeOf([], listKey)).get(listKey);
  const rows = agentRows(old);
  const written = [...new Set([...rows.keys(), ...agents.keys()])].flatMap((id): [string, Tree][] => {
    const agent = agents.get(id);
    // A config key cannot hold a dot.
    const { key, row, type }: Omit<AgentRow, 'type'> & { type?: string } = rows.get(id) ?? {
      key: consumerId(id).replaceAll('.', '__'),
      row: nodeOf(blankRow(id, target), id),
    };
    return agent === null ? [] : [[key, agent ? writeAgent(agent, row, type, writing) : (row.tree ?? null)]];
  });
  const document = asMap(stored?.tree);
  if (written.length + rows.size === 0 && stored) return document;
  return document.set(listKey, old.tree instanceof Map ? new Map(written) : written.map(([, row]) => row));
}

const consumerId = (id: string): string => (id.includes(':') && !id.startsWith('agent:') ? id : `agent:${id}`);

function blankRow(id: string, { can }: Target): TreeMap {
  const lists = { always_include: [], never_include: [] };
  if (can.agentRows === 'CONSUMERS') {
    return mapOf({
      consumer_id: consumerId(id),
      type: consumerId(id).split(':', 1).join(),
      push_enabled: true,
      ...lists,
      scope_subscriptions: [],
    });
  }
  if (can.agentRows === 'CONTEXT_ITEMS')
    return mapOf({
      id: safeText(id),
      context_items: [],
      always_include: [],
      excluded_subcontext: [],
      scope_subscriptions: [],
    });
  return mapOf({
    id: safeText(id),
    ...lists,
    loop_aware: false,
    ...(can.pushKey && { [can.pushKey]: true }),
    scope_subscriptions: [],
  });
}

function writeAgent(agent: Agent, old: YamlNode, type: string | undefined, { target, nameItem }: AgentWriting): Tree {
  const row = asMap(old.tree);
  const resolve = (at: YamlNode): string => target.idMap.get(readReference(at)) ?? readReference(at);
  const had = readAgent(old, resolve, type, ignoreUnusable);

  for (const list of ['alwaysInclude', 'neverInclude'] as const) {
    if (same(agent[list], had[list])) continue;
    const names = REFERENCE_KEYS[list];
    const [key = (target.can.agentRows === 'CONTEXT_ITEMS' && names[1]) || names[0], second] = names.filter((name) =>
      old.has(name),
    );
    const elsewhere = second ? editList(old.get(second), agent[list], resolve, () => undefined) : [];
    const covered = new Set(new YamlNode(elsewhere, old.errorAt).list().map(resolve));
    if (second) row.set(second, elsewhere);
    const wanted = agent[list].filter((reference) => !covered.has(reference));
    setInOrder(
      row,
      key,
      editList(old.get(key), wanted, resolve, (reference) => nameItem(reference, agent, list)),
      ROW_ORDER,
    );
  }
  // Scopewise 0.2 read `push` as on for every row that lacks the key, but Drupal has it off for consumers that are not
  // agents. Until the next pull the catalog still has that wrong value, which nobody chose, so it is not written.
  const isPushMisread =
    type !== AGENT_TYPE && type && !had.push && new Map(target.memory.setup.agents).get(agent.id)?.push;
  writeLimits(isPushMisread ? { ...agent, push: false } : agent, had, row, target);
  const subscriptions = writeSubscriptions(agent, had, old.get('scope_subscriptions'), target);
  if (subscriptions) row.set('scope_subscriptions', subscriptions);
  return row;
}

function writeLimits(agent: Agent, had: SourceAgent, row: TreeMap, { can }: Target): void {
  const { push, mode } = AGENT_KEYS;
  const oldModes = { MINIMAL: 'minimal', RELEVANT: undefined, BROAD: 'match_all' };
  // A row keeps a key that it has, even if the release was not known to have it.
  const hasPush = can.pushKey !== null || row.has('allow_context_injection');
  const keys: Partial<typeof AGENT_KEYS> = {
    ...AGENT_KEYS,
    push: can.agentRows === 'CONSUMERS' ? { ...push, names: ['push_enabled'] } : hasPush ? push : undefined,
    mode: can.selectionModes ? mode : { ...mode, write: (value) => (value ? oldModes[value] : undefined) },
  };
  writeKeys<Pick<Agent, keyof typeof AGENT_KEYS>>(keys, row, agent, had);
}

/** Gives the agent's subscriptions, or undefined if they have not changed. A key that has no meaning here stays. */
function writeSubscriptions(agent: Agent, had: SourceAgent, old: YamlNode, target: Target): Tree | undefined {
  const ours = onlyScopes(agent.subscriptions, (id) => target.hasScope(id) || own(had.subscriptions, id) !== undefined);
  const theirs = onlyScopes(had.subscriptions, canBeSubscribable);
  if (same(ours, theirs)) return undefined;
  const map = asMap(old.tree);
  for (const id of keysOf(theirs, ours).filter((scope) => !same(own(ours, scope), own(theirs, scope)))) {
    const [name = target.scopeName(id), ...otherNames] = [...map.keys()].filter((key) => scopeIdOf(key) === id);
    for (const other of otherNames) map.delete(other);
    const values = own(ours, id);
    const list = Array.isArray(map.get(name)) ? old.get(name) : nodeOf([], name);
    setInOrder(map, name, values && editList(list, values, (at) => readScopeValue(id, at), safeText));
  }
  return map;
}
