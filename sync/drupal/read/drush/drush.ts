import { LIMITS } from '../../../../src/catalog/limits.ts';
import { label as labelSchema, normalizeLanguage, uuid as uuidSchema } from '../../../../src/catalog/primitives.ts';
import type { Scope } from '../../../../src/catalog/scope.ts';
import { emptySite, type Site } from '../../adapter/site.ts';
import type { ReaderContext, SiteReader } from '../../adapter/site-reader.ts';
import { readConfigItems } from '../../format/config/config-items.ts';
import { isRead, READ_CONFIG } from '../../format/config/names.ts';
import { readConfig } from '../../format/config/read-config.ts';
import { liveItem } from '../live-item.ts';
import { configObject } from './overrides.ts';
import { type DrushMessage, type DrushSettings, describeDrush, runDrush } from './run.ts';

type Entity = Extract<DrushMessage, { kind: 'entity' }>;

/**
 * Reads a live site through Drush, which works on every release and shows ids, scopes and unpublished items. For a
 * push, it also looks up the `account` of that name.
 */
export const drushReader = (settings: DrushSettings, account?: string): SiteReader => ({
  description: describeDrush(settings),
  async read(context: ReaderContext): Promise<Site> {
    // The catalog's terms are asked for even if the site's items no longer name them. If a term still exists, an editor
    // removed it from the item. Otherwise the term was deleted.
    const terms = [...new Set([...context.catalog.items.values()].flatMap(({ scope }) => scope.taxonomy ?? []))];
    const site = await readFromDrush(settings, 'read', { config: READ_CONFIG, terms, account }, context);
    return { ...site, covers: { live: true } };
  },
});

/** Runs one of our scripts, and gathers what it prints about the site. */
export async function readFromDrush(
  settings: DrushSettings,
  script: 'read' | 'push',
  request: object,
  context: ReaderContext,
): Promise<Site> {
  const site = emptySite();
  const entities: Entity[] = [];
  await runDrush(settings, script, request, (message) => {
    if (message.kind === 'config' && isRead(message.name)) site.config.set(message.name, configObject(message));
    else if (message.kind === 'item') {
      const { id, hash, draftLanguages, document } = message;
      const languages = [document._meta.default_langcode, ...Object.keys(document.translations)].map(normalizeLanguage);
      const found = { drupalId: id, hash, languages, draftLanguages: draftLanguages.map(normalizeLanguage) };
      site.items.push(liveItem(context, found, document));
      if (site.items.length % 200 === 0) context.onProgress?.(site.items.length);
    } else if (message.kind === 'entity') entities.push(message);
    else if (message.kind === 'schema') site.schema = message;
  });
  site.items = site.items.concat(readConfigItems(site.config));
  return { ...site, values: knownValues(site, entities, context) };
}

/** Labels and UUIDs for the values that items and agents have, here or there. */
function knownValues(site: Site, entities: readonly Entity[], { catalog }: ReaderContext): Site['values'] {
  const byValue = new Map<string, Entity>(
    entities.flatMap((entity) => [entity.id, entity.uuid].map((name) => [`${entity.type}:${name}`, entity] as const)),
  );
  const holders = [
    ...site.items.map(({ record }) => record?.fields.scope),
    ...[...catalog.items.values()].map(({ scope }) => scope),
    ...[...readConfig(site).agents.values()].map(({ subscriptions }) => subscriptions),
  ];
  const values = new Map<string, Scope['values']>();
  for (const [id, prefix] of Object.entries({ tag: 'taxonomy_term:', taxonomy: 'taxonomy_term:', entity_item: '' })) {
    const known = [...new Set(holders.flatMap((holder) => holder?.[id] ?? []))].flatMap((value) => {
      const entity = byValue.get(prefix + value);
      return entity ? [[value, labelAndUuid(entity)] as const] : [];
    });
    if (known.length > 0) values.set(id, Object.fromEntries(known));
  }
  return values;
}

function labelAndUuid(entity: Entity): Scope['values'][string] {
  const label = labelSchema.safeParse(entity.label.slice(0, LIMITS.labelLength)).data;
  const uuid = uuidSchema.safeParse(entity.uuid).data;
  return { ...(label && { label }), ...(uuid && { uuid }) };
}
