import type { Agent } from '../src/catalog/agent.ts';
import type { Notice } from '../src/catalog/import-report.ts';
import { type Item, inclusionModeOf } from '../src/catalog/item.ts';
import { type Selection, select } from '../src/selection/selection.ts';
import type { Snapshot } from '../src/selection/snapshot/snapshot.ts';
import { isPublished } from './merge/complete-item.ts';
import { nameOf, notice, noticeAbout } from './notices.ts';
import type { StrippedKey } from './post-update.ts';

/** What the post-update means for one agent. */
export interface AgentEffect {
  agent: string;
  stripped: StrippedKey[];
  /** Items that it could get, and now gets in no request. */
  lost: Item[];
  /** Items that no longer rank for it, but can still come another way, such as on a page that they match. */
  unranked: Item[];
  /** It is in Minimal mode and has no subscription left, so nothing ranks for it. */
  isLeftWithoutSubscription: boolean;
}

export function effectsOf(before: Snapshot, after: Snapshot, stripped: readonly StrippedKey[]): AgentEffect[] {
  const items = stripped.length > 0 ? after.catalog.itemsById() : [];
  return [...new Set(stripped.map(({ agent }) => agent))].map((agent) => {
    const [then, now] = [select(before, { agent }), select(after, { agent })];
    const gettable = items.filter((item) => canGet(then, item));
    return {
      agent,
      stripped: stripped.filter((key) => key.agent === agent),
      lost: gettable.filter((item) => !canGet(now, item)),
      unranked: gettable.filter((item) => isScored(then, item) && !isScored(now, item) && canGet(now, item)),
      isLeftWithoutSubscription:
        now.request.limits.mode === 'MINIMAL' && Object.keys((now.request.agent as Agent).subscriptions).length === 0,
    };
  });
}

export const effectNotices = ({ agent, lost, unranked, isLeftWithoutSubscription }: AgentEffect): Notice[] => [
  ...noticeAbout(
    lost.map(nameOf),
    'NO_LONGER_DELIVERED',
    `The agent "${agent}" can no longer get`,
    'Give them a use case or tag that it subscribes to, make them guaranteed when relevant, or switch it to Relevant mode.',
  ),
  ...noticeAbout(
    unranked.map(nameOf),
    'NO_LONGER_RANKED',
    `These items no longer rank for the agent "${agent}", though it can still get them`,
    'To rank them, give them a use case or tag that it subscribes to.',
  ),
  ...(isLeftWithoutSubscription
    ? [
        notice(
          'NO_SUBSCRIPTION',
          `The agent "${agent}" is in Minimal mode and has no subscription left, so it gets only Global, always-included and guaranteed items.`,
          'Subscribe it to a use case or a tag, or switch it to Relevant mode.',
        ),
      ]
    : []),
];

const isScored = (selection: Selection, { uuid }: Item): boolean => Boolean(selection.explain(uuid)?.score);

/** Whether some request of the selection's agent would bring the item in, given room. */
function canGet(selection: Selection, item: Item): boolean {
  const { catalog } = selection.snapshot;
  const agent = selection.request.agent as Agent;
  const { mode } = selection.request.limits;
  const isIn = (list: readonly string[]): boolean => list.includes(item.uuid) || list.includes(String(item.id));
  if (!isPublished(item) || isIn(agent.neverInclude)) return false;
  if (isIn(agent.alwaysInclude)) return true;
  const inherits = item.parent !== null && item.inheritScope;
  if (item.scopeUnknown && !inherits) return false;
  const scopes = Object.keys(inherits ? {} : item.scope).flatMap((id) => catalog.scopes.get(id) ?? []);
  const parent = item.parent !== null && catalog.settings.subcontext ? catalog.item(item.parent) : undefined;
  return (
    isScored(selection, item) ||
    (mode === 'BROAD' && (item.parent === null || scopes.length > 0)) ||
    scopes.some(
      ({ id, enabled, situational, guarantees }) =>
        enabled &&
        (id === 'global' || (situational && mode !== 'MINIMAL') || (guarantees && inclusionModeOf(item) !== 'RANKED')),
    ) ||
    (parent !== undefined && canGet(selection, parent))
  );
}
