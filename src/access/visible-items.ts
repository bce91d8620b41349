import { memoize } from '../common/memoize.ts';
import { Admission } from '../selection/decide/admission.ts';
import { deliverable } from '../selection/explain/visibility.ts';
import { resolveRequest } from '../selection/request/request.ts';
import type { Block, Entry } from '../selection/snapshot/entry.ts';
import { has, type ItemSet, union } from '../selection/snapshot/item-set.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';
import type { Key } from './key.ts';
import { claimableRoles } from './narrow-request.ts';

const deliverableTo = memoize((snapshot: Snapshot) =>
  memoize((key: Key): ItemSet => {
    const claimable = claimableRoles(key);
    const roleLists = claimable.length > 1 ? [[...claimable], ...claimable.map((role) => [role])] : [[...claimable]];
    const requests = key.agents
      .filter((agent) => snapshot.catalog.agents.has(agent))
      .flatMap((agent) =>
        roleLists.flatMap((roles) =>
          snapshot.translations.PUBLISHED.values().map((language) => ({ agent, roles, language })),
        ),
      )
      .map((request) => resolveRequest(snapshot, request));
    return union(requests.map((request) => deliverable(snapshot, request, new Admission(snapshot, request))));
  }),
);

/**
 * The items that a key may read outside a selection. A select key may read those that at least one of its possible
 * requests could get.
 */
export const visibleItems = (snapshot: Snapshot, key: Key): ItemSet =>
  key.level === 'SELECT' ? deliverableTo(snapshot)(key) : snapshot.all;

export const maySeeItem = (snapshot: Snapshot, key: Key, entry: Entry): boolean =>
  has(visibleItems(snapshot, key), snapshot.order.rankOf(entry));

/** Whether the key may read this translation. The caller must have checked that it may see the item. */
export const maySeeTranslation = (key: Key, { translation }: Block): boolean =>
  key.level !== 'SELECT' || translation.status === 'PUBLISHED';

export const maySeeAgent = (key: Key, agent: string): boolean => key.level !== 'SELECT' || key.agents.includes(agent);
