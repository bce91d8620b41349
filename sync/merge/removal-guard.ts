import { ScopewiseError } from '../../src/catalog/errors.ts';
import type { Item } from '../../src/catalog/item.ts';
import { isPublished } from './complete-item.ts';
import type { MergeContext } from './context.ts';
import type { MergedAgents } from './merge-agents.ts';

/** Refuses a merge that removes most of a source's items or agents. Such a source is more often broken than right. */
export function assertKeepsMost(
  { catalog, state, source }: MergeContext,
  removed: readonly Item[],
  { agents }: MergedAgents,
): void {
  const refuse = (what: string): never => {
    throw new ScopewiseError(
      'SYNC_FAILED',
      `This would ${what} that came from ${source.name}, so nothing was changed. If that is right, repeat it with --force.`,
    );
  };
  if (removed.length > 0) {
    const published = [...state.links.keys()].filter((uuid) =>
      isPublished(catalog.item(uuid) ?? { translations: {} }),
    ).length;
    if (removed.length * 2 > published) refuse(`archive ${removed.length} of the ${published} published items`);
  }
  const deleted = [...agents.values()].filter((agent) => agent === null).length;
  if (deleted > 1 && deleted * 2 > state.setup.agents.length)
    refuse(`remove ${deleted} of the ${state.setup.agents.length} agents`);
}
