import { expect, it } from 'vitest';
import {
  codes,
  editAgent,
  editSettings,
  exportFolder,
  importFolder,
  openStore,
  readFiles,
  statuses,
  tempFolder,
} from '../support.ts';
import { AGENTS, agentsFile, SETTINGS, settingsFile, uuid } from '../synthetic-site.ts';
import { drushSite, pulledSite, siteItem, value } from './drush-site.ts';

const STORED = { never: ["'20'"] };
const OVERRIDDEN = { never: ["'20'", "'30'"] };

/** A pulled site whose settings.php gives a smaller budget, and these rows of agents. */
async function overriddenSite(rows = [OVERRIDDEN]) {
  const site = await drushSite();
  const overrides = {
    'ai_context.settings': settingsFile('api_key: hunter2\n', 707),
    'ai_context.agents': agentsFile(...rows),
  };
  site.change((state) => Object.assign(state, { overrides }));
  await site.pull();
  return site;
}

async function exported({ store }) {
  const folder = tempFolder();
  await exportFolder(store, folder);
  return readFiles(folder);
}

it('selects by the overrides, keeps no other value of theirs, and lets go of one that is removed', async () => {
  const site = await overriddenSite();
  const values = ({ agents, settings } = site.store.snapshot.catalog) => [
    agents.get('writer').neverInclude,
    settings.maxTokens,
  ];
  expect(values()).toEqual([[uuid(2), uuid(3)], 707]);
  const { db } = site.store;
  expect(JSON.stringify([await db.drupalConfig.findMany(), await db.sourceSetup.findMany()])).not.toContain('hunter2');
  site.change((state) => delete state.overrides);
  await site.pull();
  expect(values()).toEqual([[uuid(2)], 1500]);
  await editSettings(site.store, { maxTokens: 900 });
  expect((await site.push()).changes).toMatchObject([{ fields: ['maxTokens'] }]);
});

it('writes the stored values back beside other edits, in a push and in an export', async () => {
  const site = await overriddenSite();
  expect(await site.push()).toMatchObject({ changes: [], notices: [] });
  await editAgent(site.store, 'writer', { maxTokens: 500 });
  await editSettings(site.store, { maxGlobalItems: 1 });
  const expected = [
    agentsFile({ ...STORED, more: '    max_tokens: 500\n' }),
    settingsFile().replace('max_global_items: 3', 'max_global_items: 1'),
  ];
  const files = await exported(site);
  expect([files[AGENTS], files[SETTINGS]]).toEqual(expected);
  await site.push();
  const { config } = site.state();
  expect([config['ai_context.agents'], config['ai_context.settings']]).toEqual(expected);
});

it('holds back a new item whose never include an override could hide', async () => {
  const site = await overriddenSite();
  await site.add(9);
  await editAgent(site.store, 'writer', { neverInclude: [uuid(2), uuid(3), uuid(9)] });
  const report = await site.push();
  expect([report.changes, codes(report)]).toEqual([[], ['EDIT_OVERRIDDEN', 'LEFT_OUT', 'REFERENCE_SKIPPED']]);
});

it('keeps an edit that it stored under an override, and sends it once', async () => {
  const site = await overriddenSite();
  await editSettings(site.store, { maxTokens: 900 });
  expect(await site.push()).toMatchObject({ sent: true, notices: [{ code: 'EDIT_OVERRIDDEN' }] });
  await site.pull();
  expect([site.store.snapshot.catalog.settings.maxTokens, (await site.push()).changes]).toEqual([900, []]);
});

it('does not store an agent that only an override has', async () => {
  const site = await overriddenSite([STORED, { id: 'id: reviewer' }]);
  expect([(await site.push()).changes, (await exported(site))[AGENTS]]).toEqual([[], agentsFile(STORED)]);
});

it('writes no override back from a catalog that imported it with an export', async () => {
  const folder = tempFolder();
  await exportFolder((await overriddenSite()).store, folder);
  const [before, other] = [readFiles(folder), await openStore()];
  await importFolder(other, folder);
  expect(other.snapshot.catalog.settings.maxTokens).toBe(707);
  await exportFolder(other, folder);
  expect(readFiles(folder)).toMatchObject({ [AGENTS]: before[AGENTS], [SETTINGS]: before[SETTINGS] });
});

it('takes an unpublishing though a limit on the site is unusable, and does not overwrite that limit', async () => {
  const site = await pulledSite();
  site.change((state) => {
    state.config['ai_context.settings'] = settingsFile('', 'false');
    state.items[2] = siteItem(3, { status: value('0'), moderation_state: value('archived') });
  });
  expect(codes(await site.pull())).toContain('LIMIT_IGNORED');
  expect([site.store.snapshot.catalog.settings.maxTokens, statuses(site.item(3))]).toEqual([1500, ['ARCHIVED']]);
  expect((await site.push()).changes).toEqual([]);
});

it('switches on no consumer that release 0.2 took to be on', async () => {
  const site = await drushSite();
  const consumers = 'consumers:\n  -\n    consumer_id: translate:default\n    type: translate\n';
  site.change(({ config }) => Object.assign(config, { 'ai_context.consumers': consumers }));
  await site.pull();
  const { db } = site.store;
  const [{ source, data }] = await db.sourceSetup.findMany();
  await site.store.write((tx) =>
    tx.sourceSetup.update({ where: { source }, data: { data: data.replace('"push":false', '"push":true') } }),
  );
  await editAgent(site.store, 'translate:default', { push: true, maxTokens: 500 });
  await site.push();
  expect(site.state().config['ai_context.consumers']).toContain('max_tokens: 500');
  expect(site.state().config['ai_context.consumers']).not.toContain('push_enabled');
});
