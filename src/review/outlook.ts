import { allOf, anyOf } from '../common/lists.ts';
import { own } from '../common/records.ts';
import { valueLabels } from '../selection/explain/wording/labels.ts';
import type { Reason } from '../selection/reasons.ts';
import type { Entry } from '../selection/snapshot/entry.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';
import { canBeFitted } from './fitting/fitting-request.ts';
import { surestRoute } from './reach.ts';

/** When an item will be included, and for which agents. */
export interface Outlook {
  readonly sentence: string;
  /** The agents that can get it, each with its surest way in. */
  readonly agents: readonly { agent: string; reason: Reason }[];
}

const PROSPECTS: Partial<Record<Reason, (agents: string) => string>> = {
  GLOBAL_ITEM: (agents) => `it goes to ${agents} ahead of all else, within the Global limit`,
  GUARANTEED: (agents) => `it is guaranteed for ${agents}, ahead of ranked items`,
  SUBSCRIPTION_MATCH: (agents) => `it competes by score for the budget of ${agents}, and is not guaranteed`,
  SITUATIONAL_MATCH: (agents) => `it goes to ${agents} only if there is room after the items that match a subscription`,
  BROAD_FILL: (agents) => `it fills what budget is left for ${agents}`,
  REQUIRED_CHILD: (agents) => `it follows its parent to ${agents}`,
  CHOSEN_CHILD: (agents) => `it follows its parent to ${agents} if the task calls for it`,
};

/** Speaks of the item as if it were published. */
export function outlookOf(snapshot: Snapshot, entry: Entry): Outlook {
  const agents = [...snapshot.catalog.agents.keys()].flatMap((agent) => {
    const reason = surestRoute(snapshot, agent, entry)?.reason;
    return reason ? [{ agent, reason }] : [];
  });
  const who = (wanted: string): string =>
    allOf(
      agents
        .filter(({ reason }) => reason === wanted)
        .map(({ agent }) => snapshot.catalog.agents.get(agent)?.label ?? agent),
    );

  const prospects = Object.entries(PROSPECTS).flatMap(([reason, word]) => (who(reason) ? word(who(reason)) : []));
  const conditions = conditionsOf(snapshot, entry);
  const clauses = [
    ...(prospects.length > 0 ? [[...conditions, prospects.join('; ')].join(', ')] : []),
    ...(who('ALWAYS_INCLUDE')
      ? [
          [...viewersOf(entry), `it is always included for ${who('ALWAYS_INCLUDE')}, whatever its filters say`].join(
            ', ',
          ),
        ]
      : []),
  ];
  const remedy = canBeFitted(snapshot, [{ entry }])
    ? 'subscribe one to a use case or tag that it has, or have one always include it'
    : 'no request passes all of its filters and view roles';
  const sentence = [clauses.join('; ') || `no agent can get it: ${remedy}`, ...deadEndsOf(snapshot, entry)].join('. ');
  return { sentence: `${sentence[0]?.toUpperCase()}${sentence.slice(1)}.`, agents };
}

function conditionsOf(snapshot: Snapshot, entry: Entry): string[] {
  const filters = [...snapshot.scopes.values()].filter(({ scope }) => scope.enabled && scope.filter);
  const phrases = (values: Entry['include']): string[] =>
    filters.flatMap((indexed) => {
      const given = own(values, indexed.scope.id);
      return given ? `${anyOf(valueLabels(indexed, given))} (${indexed.scope.label})` : [];
    });
  const [include, exclude] = [phrases(entry.include), phrases(entry.exclude)];
  return [
    ...(include.length > 0 ? [`when the request is for ${allOf(include)}`] : []),
    ...(exclude.length > 0 ? [`unless the request is for ${anyOf(exclude)}`] : []),
    ...viewersOf(entry),
  ];
}

/** Such an item still passes where the request leaves that scope unknown, so it can have agents all the same. */
function deadEndsOf(snapshot: Snapshot, entry: Entry): string[] {
  if (!canBeFitted(snapshot, [{ entry }])) return [];
  const labels = [...snapshot.catalog.scopes.values()]
    .filter(
      ({ id, enabled, situational, guarantees }) => enabled && (situational || guarantees) && own(entry.include, id),
    )
    .filter(({ id }) => !canBeFitted(snapshot, [{ entry, mustMatch: id }]))
    .map(({ label }) => label);
  return labels.length > 0 ? [`No request can match its ${allOf(labels)}, so only one that names none passes`] : [];
}

/** Not even always include passes over this. */
const viewersOf = ({ item }: Entry): string[] =>
  item.viewRoles ? [`for users with the role ${anyOf(item.viewRoles.toSorted())}`] : [];
