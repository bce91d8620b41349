import { ScopewiseError } from '../../src/catalog/errors.ts';
import type { Item } from '../../src/catalog/item.ts';
import { isPublished } from './complete-item.ts';
import type { MergedAgents } from './merge-agents.ts';
import type { MergeContext } from './merge-items.ts';

/** A source that has lost most of what it had is more often broken than right. */
export function assertKeepsMost(
  { catalog, memory }: MergeContext,
  removed: readonly Item[],
  { agents }: MergedAgents,
): void {
  const refuse = (what: string): never => {
    throw new ScopewiseError(
      'SYNC_FAILED',
      `This would ${what} that came from Drupal, so nothing was changed. If that is right, repeat it with --force.`,
    );
  };
  if (removed.length > 0) {
    const published = [...memory.links.keys()].filter((uuid) =>
      isPublished(catalog.item(uuid) ?? { translations: {} }),
    ).length;
    if (removed.length * 2 > published) refuse(`archive ${removed.length} of the ${published} published items`);
  }
  const deleted = [...agents.values()].filter((agent) => agent === null).length;
  if (deleted > 1 && deleted * 2 > memory.site.agents.length)
    refuse(`remove ${deleted} of the ${memory.site.agents.length} agents`);
}
