import type { Catalog } from '../catalog/catalog.ts';
import type { SelectRequest } from '../catalog/request.ts';

/**
 * What an agent asks when it names no page or entity: in the default language, then in each other one.
 * If the catalog is closed to some roles, it asks with those that may view it.
 */
export function plainRequests(
  { settings }: Catalog,
  agent: string | undefined,
  furtherLanguages: readonly string[] = [],
): SelectRequest[] {
  const languages = new Set([settings.defaultLanguage, ...settings.languages, ...furtherLanguages]);
  return Array.from(languages, (language) => ({ agent, language, roles: settings.viewRoles }));
}
