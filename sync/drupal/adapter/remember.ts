import { same } from '../../../src/common/field-paths.ts';
import type { Transaction } from '../../../src/store/database/connection.ts';
import type { OwnState, ReadContext } from '../../source.ts';
import { isKept } from '../format/config/names.ts';
import type { DrupalConfig } from '../format/config/read-config.ts';
import { newest } from '../format/releases.ts';
import { packTree } from '../format/yaml/tree.ts';
import type { ConfigMemory, ExportedFile, Memory, SiteFacts } from '../memory/memory.ts';
import { saveConfig, saveExported } from '../memory/memory-store.ts';
import type { Site } from './site.ts';

/** Where a pull reads, which decides the records of exported files that it drops. */
export interface PullPlace extends Pick<ReadContext, 'replacesExample'> {
  folder?: string;
}

/** What only Drupal stores of a reading. `editedExports` have now been read, so they no longer count as exported. */
export function toRememberOf(
  site: Site,
  config: DrupalConfig,
  memory: Memory,
  editedExports: readonly ExportedFile[],
  { folder, replacesExample }: PullPlace,
): OwnState {
  const before = memory.setup;
  const hinted = newest(new Set([before.release ?? undefined, ...site.items.map(({ record }) => record?.release)]));
  // JSON:API shows no config, so it leaves them as they are. Drush shows the overrides themselves.
  const showsConfig = site.covers?.live === false || site.schema !== undefined;
  const sideOverrides = showsConfig
    ? site.sideFiles.flatMap(({ overrides }) => overrides)
    : (before.sideOverrides ?? []);
  const setup: SiteFacts = {
    release: config.release ?? (before.releaseIsSure ? before.release : (hinted ?? null)),
    releaseIsSure: before.releaseIsSure || config.release !== undefined,
    defaultScope: site.covers?.live === false ? config.defaultScope : before.defaultScope,
    sideFileHashes: site.covers?.live === false ? site.sideFiles.map(({ hash }) => hash) : before.sideFileHashes,
    ...(config.siteViewRoles && { siteViewRoles: config.siteViewRoles }),
    ...((before.sideOverrides || sideOverrides.length > 0) && { sideOverrides }),
  };
  const changed = keptObjects(site, config, memory).filter((object) => !same(object, memory.config.get(object.name)));
  // A missing object is forgotten only if Drush read the site, since nothing else is sure to show all config, or if
  // the site was upgraded, which renames some objects.
  const dropsMissing = site.schema !== undefined || (before.releaseIsSure && setup.release !== before.release);
  const gone = [...memory.config.keys()].filter(
    (name) => dropsMissing && !config.documents.has(name) && !site.config.has(name),
  );
  const editedPaths = editedExports.map(({ path }) => path);
  return {
    setup,
    hasChanged: changed.length + gone.length + editedPaths.length > 0,
    async save(tx: Transaction): Promise<void> {
      await saveConfig(tx, changed, gone);
      if (replacesExample) await tx.exportedFile.deleteMany();
      if (folder !== undefined) await saveExported(tx, folder, [], editedPaths);
    },
  };
}

const keptObjects = (site: Site, { documents }: DrupalConfig, memory: Memory): ConfigMemory[] =>
  [...documents]
    .filter(([name]) => isKept(name))
    .map(([name, { tree }]) => {
      const known = memory.config.get(name) ?? { path: null, fileHash: null, liveHash: null };
      const found = site.config.get(name);
      const place =
        found && (found.path === undefined ? { liveHash: found.hash } : { path: found.path, fileHash: found.hash });
      return { ...known, ...place, name, document: packTree(tree ?? []) };
    });
