import { expect } from 'vitest';
import { select } from '../../src/selection/selection.ts';

export const values = (scope, ...list) => [{ scope, values: list }];

/** Runs an edit of an item from its current version. */
export const editOf = async (api, name, id, input = {}, saved?) =>
  api.edit(name, { ...(await api.item(id)), ...input }, saved);

export async function change(api, name, id, input = {}) {
  const result = await editOf(api, name, id, input, 'version');
  expect(result.__typename, result.message).toBe('Saved');
  return result.version;
}

export const scopeVersion = async (api, id) => (await api.data(`{ scope(id: "${id}") { version } }`)).scope.version;
export const agentVersion = async (api, id) => (await api.data(`{ agent(id: "${id}") { version } }`)).agent.version;
export const settingsVersion = async (api) => (await api.data('{ settings { version } }')).settings.version;

/** The ids that a refusal says would be exposed, or else what the result is. */
export const exposedBy = (result) => result.exposed?.nodes.map(({ itemId }) => Number(itemId)) ?? result.__typename;

/** The ids that a store's catalog delivers in Broad mode. */
export const deliveredBy = ({ snapshot }, request = {}) =>
  select(snapshot, { mode: 'BROAD', ...request })
    .items.map(({ item }) => item.id)
    .sort((a, b) => a - b);
