import { DEFAULT_SETTINGS, type Settings } from '../../../../src/catalog/settings.ts';
import { type ConfigKeys, ignoreUnusable, readKeys, writeKeys } from '../../format/config/keys.ts';
import { type ModuleSettings, SETTINGS_KEYS } from '../../format/config/settings.ts';
import { nodeOf, type YamlNode } from '../../format/yaml/node.ts';
import { asMap, mapOf, type TreeMap } from '../../format/yaml/tree.ts';
import type { Target } from '../target.ts';

/** The keys by which a release is recognised. */
const RELEASE_KEYS = ['selection_mode', 'max_items', 'max_context_items'];

export function writeSettings(
  settings: Settings,
  old: YamlNode | undefined,
  { can, lastRead, converts }: Target,
): TreeMap {
  const document = asMap(old?.tree);
  const isNew = !old || converts;
  if (converts) for (const key of RELEASE_KEYS) document.delete(key);
  if (converts && lastRead?.providerId) document.delete('provider_config');
  if (isNew && can.providerId) document.set('provider_config', mapOf({ provider_id: '' }));

  const { mode, maxItems, conditionalMaxParents } = SETTINGS_KEYS;
  const keys: Partial<ConfigKeys<ModuleSettings>> = {
    ...SETTINGS_KEYS,
    mode: can.selectionModes ? mode : undefined,
    conditionalMaxParents:
      can.conditionalMaxParents || document.has('conditional_max_parents') ? conditionalMaxParents : undefined,
    // A release that has this key gets it even if there is no limit, since the release is recognised by it.
    maxItems: can.maxItemsKey
      ? { ...maxItems, names: [can.maxItemsKey], write: (limit) => limit }
      : document.has('max_items')
        ? maxItems
        : undefined,
  };
  writeKeys<ModuleSettings>(keys, document, settings, {
    ...(!isNew && DEFAULT_SETTINGS),
    ...readKeys(SETTINGS_KEYS, nodeOf(document, 'settings'), ignoreUnusable),
  });
  return document;
}
