import { v5 } from 'uuid';
import { DEFAULT_FIELDS, wordingSchema } from '../../../../src/catalog/item.ts';
import { languageCode, name, uuid } from '../../../../src/catalog/primitives.ts';
import { hashOf } from '../../../hash.ts';
import type { SourceAgent } from '../../../state/fields.ts';
import type { SiteItem } from '../content/read-item.ts';
import { CONFIG_ITEMS_RELEASE } from '../releases.ts';
import { groupRows, readScopeValue, type ScopeRow } from '../scope-values.ts';
import type { YamlNode } from '../yaml/node.ts';
import { agentRows, readAgent } from './agents.ts';
import type { ConfigObject } from './config-object.ts';
import { AGENT_POOLS, CONFIG_ITEM, GLOBAL_CONTEXT, under } from './names.ts';

/**
 * The custom scope that stands for the oldest release's pools. An item has the id of each agent whose pool lists it.
 */
export const POOL_SCOPE = 'agent_pool';

const GLOBAL_UUID = v5(`https://www.drupal.org/project/ai_context#${GLOBAL_CONTEXT}`, v5.URL);

export function readPools(pools: YamlNode): Map<string, SourceAgent> {
  return new Map(
    [...agentRows(pools.get('agents'))].map(([id, { row }]) => [
      id,
      {
        ...readAgent(row),
        subscriptions: groupRows(
          row
            .get('contexts')
            .list()
            .map(() => [POOL_SCOPE, id]),
        ),
      },
    ]),
  );
}

/** Reads the items of the oldest release, which are config objects. */
export function readConfigItems(stored: ReadonlyMap<string, ConfigObject>): SiteItem[] {
  const config = new Map(
    Array.from(stored, ([key, object]) => [key, { ...object, document: object.effective ?? object.document }]),
  );
  const pools = config.get(AGENT_POOLS)?.document.get('agents');
  const pooled = new Map<string, ScopeRow[]>();
  for (const [agent, { row }] of pools ? agentRows(pools) : []) {
    for (const item of row.get('contexts').list())
      pooled.set(item.text(), [...(pooled.get(item.text()) ?? []), [POOL_SCOPE, agent]]);
  }
  const items = under(config, CONFIG_ITEM).map(([fileId, object]) => {
    const { document } = object;
    const drupalId = document.get('id').optional()?.text(name) ?? fileId;
    const tags = document
      .get('tags')
      .list()
      .map((tag): ScopeRow => ['tag', readScopeValue('tag', tag.isCollection ? tag.get('target_id') : tag)]);
    const itemUuid = document.get('uuid').optional()?.text(uuid) ?? v5(drupalId, GLOBAL_UUID);
    const label = document.get('label').text(wordingSchema.shape.label);
    return { ...configItem(object, itemUuid, label, [...tags, ...(pooled.get(drupalId) ?? [])]), drupalId };
  });
  const global = config.get(GLOBAL_CONTEXT);
  if (!global?.document.get('content').optional()?.text().trim()) return items;
  return [...items, configItem(global, GLOBAL_UUID, 'Global context', [['global', 'global']])];
}

function configItem({ document, path }: ConfigObject, itemUuid: string, label: string, scope: ScopeRow[]): SiteItem {
  const text = (field: 'description' | 'content'): string =>
    document.get(field).optional()?.text(wordingSchema.shape[field]) ?? '';
  const language = document.get('langcode').optional()?.text(languageCode) ?? 'en';
  const status = document.get('status').optional()?.flag() === false ? 'DRAFT' : 'PUBLISHED';
  const { priority, parent, subcontextType, inheritScope, scopeUnknown } = DEFAULT_FIELDS;
  const fields = {
    language,
    translations: {
      [language]: { label, purpose: '', description: text('description'), content: text('content'), status } as const,
    },
    ...{ priority, parent, subcontextType, inheritScope, scopeUnknown },
    scope: groupRows(scope),
  };
  return {
    uuid: itemUuid,
    path,
    hash: hashOf(JSON.stringify(fields)),
    record: { uuid: itemUuid, fields, release: CONFIG_ITEMS_RELEASE },
  };
}
