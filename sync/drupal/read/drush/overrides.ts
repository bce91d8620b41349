import type { ConfigObject } from '../../format/config/config-object.ts';
import { isKept } from '../../format/config/names.ts';
import { SCOPE_KEYS } from '../../format/config/scopes.ts';
import { SETTINGS_KEYS } from '../../format/config/settings.ts';
import { nodeOf, type YamlNode } from '../../format/yaml/node.ts';
import { readYaml } from '../../format/yaml/read.ts';
import { asMap } from '../../format/yaml/tree.ts';
import type { DrushMessage } from './run.ts';

const USED_KEYS = new Set([
  ...[...Object.values(SETTINGS_KEYS), ...Object.values(SCOPE_KEYS)].flatMap(({ names }) => names),
  ...['agents', 'consumers', 'sections'],
]);

/** A config object as Drush printed it, with what `settings.php` or a module overrides in it. */
export function configObject({ name, hash, yaml, effective }: Extract<DrushMessage, { kind: 'config' }>): ConfigObject {
  const document = readYaml(yaml, `Drupal's ${name}`);
  if (!effective) return { hash, document };
  const origin = `Drupal's ${name}, with its overrides`;
  const inUse = readYaml(effective, origin);
  return { hash, document, effective: isKept(name) ? withUsedKeys(document, inUse, origin) : inUse };
}

/** Sites keep secrets in overrides, and we remember the module's objects whole. So only the keys that we use are taken. */
function withUsedKeys(stored: YamlNode, inUse: YamlNode, origin: string): YamlNode {
  const used = [...asMap(inUse.tree)].filter(([key]) => USED_KEYS.has(key));
  return nodeOf(new Map([...asMap(stored.tree), ...used]), origin);
}
