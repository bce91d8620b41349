// A site behind the stand-in for Drush, with three items and the agent `writer`, and a catalog beside it.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { put } from '../../../src/catalog/writes/change-set.ts';
import { push } from '../../../sync/drupal/write/push/push.ts';
import { readSyncConfiguration } from '../../../sync/jobs/environment.ts';
import { sync } from '../../../sync/jobs/sync.ts';
import { TESTER } from '../../support/author.ts';
import { commit, openStore, tempFolder } from '../support.ts';
import { agentsFile, settingsFile, uuid } from '../synthetic-site.ts';

export const value = (given) => [{ value: given }];
export const siteItem = (n, fields = {}) => ({
  id: String(n * 10),
  document: {
    _meta: { uuid: uuid(n), default_langcode: 'en' },
    default: {
      status: value('1'),
      label: value(`Item ${n}`),
      content: value('Text.'),
      priority: value('5'),
      moderation_state: value('published'),
      ...fields,
    },
    translations: {},
  },
});

export async function drushSite(databaseUrl?) {
  const file = join(tempFolder(), 'a site; $HOME.json');
  const state = () => JSON.parse(readFileSync(file, 'utf8'));
  const config = {
    'ai_context.settings': settingsFile(),
    'ai_context.agents': agentsFile({ never: ["'20'"] }),
    'key.key.secret': 'value: hunter2',
  };
  const items = [siteItem(1, { scope: [{ tag: ['7'], taxonomy: ['7'] }] }), siteItem(2), siteItem(3)];
  writeFileSync(
    file,
    JSON.stringify({ config, items, entities: [{ type: 'taxonomy_term', id: '7', uuid: uuid(70), label: 'Travel' }] }),
  );
  const DRUSH = JSON.stringify([
    process.execPath,
    fileURLToPath(new URL('./drush-stand-in.mjs', import.meta.url)),
    file,
    '@prod',
  ]);
  const store = await openStore(databaseUrl);
  return {
    store,
    state,
    DRUSH,
    item: (n) => store.snapshot.catalog.item(uuid(n)),
    change(edit) {
      const site = state();
      edit(site);
      writeFileSync(file, JSON.stringify(site));
    },
    pull: (more = {}) => sync(store, readSyncConfiguration({}, { DRUSH, ...more }), { author: TESTER }),
    push: (options = {}, more = {}) =>
      push(store, readSyncConfiguration({}, { DRUSH, ...more }).drush, {
        author: TESTER,
        confirm: () => true,
        ...options,
      }),
    add: (n, fields = {}) =>
      commit(store, (catalog) => ({ items: put([{ ...catalog.item(uuid(3)), id: n, uuid: uuid(n), ...fields }]) })),
  };
}

export async function pulledSite() {
  const site = await drushSite();
  await site.pull();
  return site;
}
