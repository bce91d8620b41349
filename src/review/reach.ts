import type { Reason } from '../selection/reasons.ts';
import { resolveRequest } from '../selection/request.ts';
import type { IndexedScope } from '../selection/snapshot/indexed-scope.ts';
import { difference, has, type ItemSet, intersection, NONE, union, where } from '../selection/snapshot/item-set.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';
import { disabledChildren } from '../selection/subcontext.ts';

/**
 * For each way in, the items that can take it to this agent, given the most favourable page, roles and budget. The first
 * that has an item is the surest. Publication is left aside, so that it answers for a draft too.
 */
export function waysIn(snapshot: Snapshot, agent: string): (readonly [Reason, ItemSet])[] {
  const { limits, scoring, alwaysInclude, neverInclude } = resolveRequest(snapshot, { agent });
  const { order, traits, viewRoles, catalog } = snapshot;
  const enabled = [...snapshot.scopes.values()].filter(({ scope }) => scope.enabled);
  const inAny = (items: (scope: IndexedScope) => ItemSet | false): ItemSet =>
    union(enabled.map((scope) => items(scope) || NONE));

  const forNobody =
    catalog.settings.viewRoles?.length === 0
      ? snapshot.all
      : difference(viewRoles.any, viewRoles.anyOf(viewRoles.values()));
  const barred = union([forNobody, neverInclude]);
  const contradictory = inAny(({ scope, include, exclude }) =>
    where(intersection(exclude.any, include.any), (rank) => {
      const entry = order.at(rank);
      return entry.include[scope.id]?.every((value) => entry.exclude[scope.id]?.includes(value)) === true;
    }),
  );
  const out = union([barred, traits.get('scopeUnknown'), contradictory]);
  const global = inAny(({ scope, include }) => scope.id === 'global' && include.any);
  const ranked = (items: ItemSet): ItemSet => difference(items, union([global, traits.get('dependent'), out]));

  const own: (readonly [Reason, ItemSet])[] = [
    ['ALWAYS_INCLUDE', difference(alwaysInclude, barred)],
    ['GLOBAL_ITEM', limits.maxGlobalItems > 0 ? difference(global, out) : NONE],
    ['GUARANTEED', ranked(inAny(({ guarantee }) => guarantee.any))],
    ['SUBSCRIPTION_MATCH', ranked(union(scoring.subscribed.map(({ items }) => items)))],
    [
      'SITUATIONAL_MATCH',
      limits.mode === 'MINIMAL' ? NONE : ranked(inAny(({ scope, include }) => scope.situational && include.any)),
    ],
    ['BROAD_FILL', limits.mode === 'BROAD' ? ranked(snapshot.all) : NONE],
  ];
  const parents = union(own.map(([, items]) => items));
  const following = (kind: 'REQUIRED' | 'CONDITIONAL'): ItemSet =>
    where(difference(traits.get(kind), union([disabledChildren(snapshot), out])), (rank) => {
      const parent = snapshot.parentOf(order.at(rank));
      return parent !== undefined && has(parents, order.rankOf(parent));
    });
  return [...own, ['REQUIRED_CHILD', following('REQUIRED')], ['CHOSEN_CHILD', following('CONDITIONAL')]];
}

export const reachableBy = (snapshot: Snapshot, agent: string): ItemSet =>
  union(waysIn(snapshot, agent).map(([, items]) => items));
