import type { Catalog } from '../catalog/catalog.ts';
import type { SelectRequest } from '../catalog/request.ts';

/**
 * An agent's plain requests are those that name no page or entity: one in the default language, then one in each other
 * language. If `settings.viewRoles` is set, they carry those roles.
 */
export function plainRequests(
  { settings }: Catalog,
  agent: string | undefined,
  furtherLanguages: readonly string[] = [],
): SelectRequest[] {
  const languages = new Set([settings.defaultLanguage, ...settings.languages, ...furtherLanguages]);
  return Array.from(languages, (language) => ({ agent, language, roles: settings.viewRoles }));
}
