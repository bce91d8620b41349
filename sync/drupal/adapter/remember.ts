import { same } from '../../../src/common/field-paths.ts';
import type { MergeContext } from '../../merge/merge-items.ts';
import { isKept } from '../format/config/names.ts';
import { packTree } from '../format/yaml/tree.ts';
import type { ConfigMemory, MemoryUpdate, SiteMemory } from '../memory/memory.ts';
import { newest } from '../releases.ts';

type Bases = Pick<SiteMemory, 'settings' | 'scopes' | 'agents' | 'bindings'>;

/** What there is to remember of a merge besides its items. */
export function rememberSite(
  { site, config, memory, merger }: MergeContext,
  bases: Bases,
): Pick<MemoryUpdate, 'site' | 'config' | 'goneConfig' | 'conflicts'> {
  const before = memory.site;
  const hinted = newest(new Set([before.release ?? undefined, ...site.items.map(({ record }) => record?.release)]));
  const next: SiteMemory = {
    release: config.release ?? (before.releaseIsSure ? before.release : (hinted ?? null)),
    releaseIsSure: before.releaseIsSure || config.release !== undefined,
    ...bases,
    defaultScope: site.covers?.live === false ? config.defaultScope : before.defaultScope,
    sideFileHashes: site.covers?.live === false ? site.sideFiles.map(({ hash }) => hash) : before.sideFileHashes,
    sentPush: before.sentPush,
  };

  const objects = [...config.documents]
    .filter(([name]) => isKept(name))
    .map(([name, { tree }]): ConfigMemory => {
      const known = memory.config.get(name) ?? { path: null, fileHash: null, liveHash: null };
      const found = site.config.get(name);
      const place =
        found && (found.path === undefined ? { liveHash: found.hash } : { path: found.path, fileHash: found.hash });
      return { ...known, ...place, name, document: packTree(tree ?? []) };
    });
  // Only Drush is sure to show all config. An upgrade renames some of it.
  const dropsMissing = site.schema !== undefined || (before.releaseIsSure && next.release !== before.release);
  const ids = (conflicts: readonly { id: string }[]): string[] => conflicts.map(({ id }) => id);
  return {
    site: same(next, before) ? undefined : next,
    config: objects.filter((object) => !same(object, memory.config.get(object.name))),
    goneConfig: [...memory.config.keys()].filter(
      (name) => dropsMissing && !config.documents.has(name) && !site.config.has(name),
    ),
    conflicts: same(ids(merger.conflicts), ids(memory.conflicts)) ? undefined : merger.conflicts,
  };
}
