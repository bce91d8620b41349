import { DEFAULT_SETTINGS, type Settings } from '../../../../src/catalog/settings.ts';
import { type ConfigKeys, readKeys, writeKeys } from '../../format/config/keys.ts';
import { type ModuleSettings, SETTINGS_KEYS } from '../../format/config/settings.ts';
import { nodeOf, type YamlNode } from '../../format/yaml/node.ts';
import { asMap, mapOf, type TreeMap } from '../../format/yaml/tree.ts';
import { since } from '../../releases.ts';
import type { Target } from '../target.ts';

/** The keys by which a release is recognised. */
const RELEASE_KEYS = ['selection_mode', 'max_items', 'max_context_items'];

export function writeSettings(
  settings: Settings,
  old: YamlNode | undefined,
  { release, converts, memory }: Target,
): TreeMap {
  const document = asMap(old?.tree);
  const isNew = !old || converts;
  if (converts) for (const key of RELEASE_KEYS) document.delete(key);
  if (converts && memory.setup.release === 'beta2') document.delete('provider_config');
  if (isNew && release === 'beta2') document.set('provider_config', mapOf({ provider_id: '' }));

  const { mode, maxItems, conditionalMaxParents } = SETTINGS_KEYS;
  const keys: Partial<ConfigKeys<ModuleSettings>> = {
    ...SETTINGS_KEYS,
    mode: since(release, 'beta5') ? mode : undefined,
    conditionalMaxParents:
      since(release, 'beta3') || document.has('conditional_max_parents') ? conditionalMaxParents : undefined,
    // Without the key, the release would be taken for beta4.
    maxItems: since(release, 'beta4')
      ? document.has('max_items')
        ? maxItems
        : undefined
      : { ...maxItems, names: [release === 'early' ? 'max_context_items' : 'max_items'], write: (limit) => limit },
  };
  writeKeys<ModuleSettings>(keys, document, settings, {
    ...(!isNew && DEFAULT_SETTINGS),
    ...readKeys(SETTINGS_KEYS, nodeOf(document, 'settings')),
  });
  return document;
}
