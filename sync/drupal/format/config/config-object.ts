import type { YamlNode } from '../yaml/node.ts';
import type { Recipe } from './recipes.ts';

export interface ConfigObject {
  hash: string;
  /** The file, relative to the folder and with forward slashes. A live site gives none. */
  path?: string;
  /** The object as the site stores it. An export or a push starts from this. */
  document: YamlNode;
  /** The object as the site really uses it, if something such as `settings.php` overrides the stored values. */
  effective?: YamlNode;
  /** The file is still as we exported it, so it does not show what the site has. */
  isOurs?: boolean;
}

/** A site's config objects by name, and the recipes that may change them. */
export interface SiteConfig {
  config: Map<string, ConfigObject>;
  recipes: Recipe[];
}
