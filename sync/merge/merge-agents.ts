import { type Agent, agentSchema } from '../../src/catalog/agent.ts';
import { mapReferences } from '../../src/catalog/references.ts';
import { canBeSubscribable } from '../../src/catalog/scope.ts';
import type { Notice } from '../../src/catalog/writes/import-report.ts';
import { same } from '../../src/common/field-paths.ts';
import { type Resolver, withUuids } from '../drupal/adapter/references.ts';
import type { DrupalAgent } from '../drupal/format/config/agents.ts';
import { onlyScopes } from '../drupal/format/scope-values.ts';
import { withoutFilterKeys } from '../drupal/post-update/post-update.ts';
import { noticeAbout, quote } from '../notices.ts';
import type { MergeContext } from './merge-items.ts';

export interface MergedAgents {
  /** Null for one that Drupal has deleted. */
  agents: Map<string, Agent | null>;
  bases: Map<string, DrupalAgent>;
  notices: Notice[];
}

export function mergeAgents({ catalog, config, memory, merger }: MergeContext, { resolve }: Resolver): MergedAgents {
  const agents = new Map<string, Agent | null>();
  const bases = new Map(memory.site.agents.map(([id, base]) => [id, mapReferences(base, resolve)]));
  const notices: Notice[] = [];
  // Keys that the post-update stripped here are no conflict, whatever Drupal does with them.
  const compared = catalog.settings.postUpdated ? withoutFilterKeys : <Value>(agent: Value): Value => agent;

  for (const id of new Set([...config.agents.keys(), ...bases.keys()])) {
    const [given, base, stored] = [config.agents.get(id), bases.get(id), catalog.agents.get(id)];
    if (!given && config.hasAllAgents) {
      bases.delete(id);
      if (stored) agents.set(id, null);
      continue;
    }
    const drupal: DrupalAgent = given
      ? { ...base, ...mapReferences(given, resolve), subscriptions: onlyScopes(given.subscriptions, canBeSubscribable) }
      : (base as DrupalAgent);
    bases.set(id, drupal);
    notices.push(
      ...noticeAbout(
        Object.keys(given?.subscriptions ?? {})
          .filter((scope) => !canBeSubscribable(scope))
          .map(quote),
        'NOT_CARRIED_OVER',
        `The agent "${id}" subscribes to scopes that do not rank here`,
        'Subscribe it to a use case or a tag instead.',
      ),
    );

    const blank = agentSchema.parse({ id });
    const subject = { kind: 'AGENT', subject: id } as const;
    if (stored) {
      const local = mapReferences(stored, resolve);
      const comparable = withUuids(catalog, local);
      const merged = merger.merge(subject, compared({ ...blank, ...base }), compared(drupal), comparable);
      const agent = same(merged, comparable) ? local : merged;
      if (given || !same(agent, stored)) agents.set(id, agent);
    } else if (!base || merger.restores(subject, base, drupal)) agents.set(id, { ...blank, ...compared(drupal) });
  }

  // An agent made here may wait for one of Drupal's items too.
  for (const agent of catalog.agents.values()) {
    const bound = mapReferences(agent, resolve);
    if (!agents.has(agent.id) && !same(bound, agent)) agents.set(agent.id, bound);
  }
  return { agents, bases, notices };
}
