import { isKept } from '../config/names.ts';
import { SCOPE_KEYS } from '../config/scopes.ts';
import { SETTINGS_KEYS } from '../config/settings.ts';
import type { ConfigObject } from '../site.ts';
import { type Cursor, cursorOn } from '../yaml/cursor.ts';
import { readYaml } from '../yaml/read.ts';
import { asMap } from '../yaml/tree.ts';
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
function withUsedKeys(stored: Cursor, inUse: Cursor, origin: string): Cursor {
  const used = [...asMap(inUse.tree)].filter(([key]) => USED_KEYS.has(key));
  return cursorOn(new Map([...asMap(stored.tree), ...used]), origin);
}
