import { type Agent, agentSchema } from '../../src/catalog/agent.ts';
import { mapReferences } from '../../src/catalog/references.ts';
import { canBeSubscribable } from '../../src/catalog/scope.ts';
import type { Notice } from '../../src/catalog/writes/import-report.ts';
import { same } from '../../src/common/field-paths.ts';
import { noticeAbout, quote } from '../notices.ts';
import { onlyScopes } from '../only-scopes.ts';
import type { ReferenceResolver } from '../source.ts';
import type { SourceAgent } from '../state/fields.ts';
import type { MergeContext } from './context.ts';
import { withUuids } from './with-uuids.ts';

export interface MergedAgents {
  /** An agent that the source has deleted is null. */
  agents: Map<string, Agent | null>;
  bases: Map<string, SourceAgent>;
  notices: Notice[];
}

export function mergeAgents(
  { catalog, reading, state, merger }: MergeContext,
  { resolve }: ReferenceResolver,
): MergedAgents {
  const agents = new Map<string, Agent | null>();
  const bases = new Map(state.setup.agents.map(([id, base]) => [id, mapReferences(base, resolve)]));
  const notices: Notice[] = [];
  const compared = (agent: SourceAgent): SourceAgent => reading.hooks?.comparableAgent?.(catalog, agent) ?? agent;

  for (const id of new Set([...(reading.agents?.keys() ?? []), ...bases.keys()])) {
    const [given, base, stored] = [reading.agents?.get(id), bases.get(id), catalog.agents.get(id)];
    if (!given && reading.hasAllAgents) {
      bases.delete(id);
      if (stored) agents.set(id, null);
      continue;
    }
    const theirs: SourceAgent = given
      ? { ...base, ...mapReferences(given, resolve), subscriptions: onlyScopes(given.subscriptions, canBeSubscribable) }
      : (base as SourceAgent);
    bases.set(id, theirs);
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
      const merged = merger.merge(subject, compared({ ...blank, ...base }), compared(theirs), comparable);
      const agent = same(merged, comparable) ? local : merged;
      if (given || !same(agent, stored)) agents.set(id, agent);
    } else if (!base || merger.restores(subject, base, theirs)) agents.set(id, { ...blank, ...compared(theirs) });
  }

  // An agent that was made here may also have a reference that this source can now resolve.
  for (const agent of catalog.agents.values()) {
    const bound = mapReferences(agent, resolve);
    if (!agents.has(agent.id) && !same(bound, agent)) agents.set(agent.id, bound);
  }
  return { agents, bases, notices };
}
