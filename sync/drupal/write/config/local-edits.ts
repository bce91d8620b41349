import { agentSchema } from '../../../../src/catalog/agent.ts';
import type { Catalog } from '../../../../src/catalog/catalog.ts';
import { defineScope } from '../../../../src/catalog/scope.ts';
import { DEFAULT_SETTINGS } from '../../../../src/catalog/settings.ts';
import { differences } from '../../../../src/common/field-paths.ts';
import { pick } from '../../../../src/common/records.ts';
import { localObject } from '../../../merge/conflict.ts';
import { withUuids } from '../../../merge/with-uuids.ts';
import type { FieldEdit, Subject } from '../../../state/fields.ts';
import { AGENT_KEYS } from '../../format/config/agents.ts';
import { SETTINGS_KEYS } from '../../format/config/settings.ts';
import type { SiteMemory } from '../../memory/memory.ts';

/** The fields that the module's config objects can store. */
const CONFIG_FIELDS: Readonly<Record<string, readonly string[]>> = {
  SETTINGS: Object.keys(SETTINGS_KEYS),
  SCOPE: ['enabled', 'weight', 'sections'],
  AGENT: [...Object.keys(AGENT_KEYS), 'alwaysInclude', 'neverInclude', 'subscriptions'],
};

function baseOf(site: SiteMemory, { kind, subject }: Subject): object | undefined {
  if (kind === 'SETTINGS') return { ...DEFAULT_SETTINGS, ...site.settings };
  if (kind === 'SCOPE') return { ...defineScope(subject), ...new Map(site.scopes).get(subject) };
  const base = site.agents.find(([id]) => id === subject)?.[1];
  return base && { ...agentSchema.parse({ id: subject }), ...base };
}

const fieldsOf = (object: object | undefined, { kind }: Subject): object | undefined =>
  object && pick(object as Record<string, unknown>, CONFIG_FIELDS[kind] ?? []);

/** The fields of the settings, a scope or an agent as a site's config has them. */
export const configFieldsOf = (site: SiteMemory, subject: Subject): object | undefined =>
  fieldsOf(baseOf(site, subject), subject);

/** How a catalog's settings, scope or agent differs from what Drupal's config last had. */
export function configEdits(catalog: Catalog, site: SiteMemory, subject: Subject): FieldEdit[] {
  const agent = subject.kind === 'AGENT' ? catalog.agents.get(subject.subject) : undefined;
  const ours = agent ? withUuids(catalog, agent) : localObject(catalog, subject);
  return differences(configFieldsOf(site, subject), fieldsOf(ours, subject)).map((difference) => ({
    ...subject,
    ...difference,
  }));
}
