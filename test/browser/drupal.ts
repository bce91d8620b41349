import { AGENTS, agentsFile, beta4Site, item } from '../sync/synthetic-site.ts';
import { button, expect } from './support.ts';

/** Its agent subscribes to a filter, which gives the post-update something to do. */
export const drupal = {
  ...beta4Site(),
  [AGENTS]: agentsFile({ subscriptions: { use_case: ['writing'], site_section: ['blog'] } }),
};

/** Changes one text on both sides, and syncs from the console. Gives the item's id. */
export async function syncIntoConflict(page, server) {
  const { items } = await server.api('{ items(filter: { text: "Item 3" }) { nodes { id } } }');
  const [{ id }] = items.nodes;
  await server.editItem(id, { translations: [{ language: 'en', content: 'Written here.' }] });
  server.write(item(3, { content: 'Written in Drupal.' }));
  await server.open('/health/sync');
  await button(page, 'Sync now').click();
  await expect(page.getByRole('link', { name: 'It left 1 conflict' })).toBeVisible({ timeout: 90_000 });
  return id;
}

/** Changes Drupal's files, and waits until a sync has taken them in. */
export async function syncFiles(server, files) {
  server.write(files);
  const { startSync } = await server.api('mutation { startSync { id } }');
  const latest = async () => (await server.api('{ syncRuns(first: 1) { id status } }')).syncRuns[0];
  await expect.poll(latest, { timeout: 90_000 }).toEqual({ id: startSync.id, status: 'SUCCEEDED' });
}
