import { expect, it } from 'vitest';
import { readSyncConfiguration } from '../../../sync/jobs/environment.ts';
import { syncStatus } from '../../../sync/jobs/status.ts';
import { sync } from '../../../sync/jobs/sync.ts';
import { TESTER } from '../../support/author.ts';
import { codes, editAgent, editItem, editSettings, tempFolder } from '../support.ts';
import { item as itemFiles, uuid } from '../synthetic-site.ts';
import { pulledSite, value } from './drush-site.ts';

const pushStatus = async ({ store }) =>
  (await syncStatus(store, 10)).runs.find(({ direction }) => direction === 'PUSH').status;

/** A site after a push of an edit, a new item, an agent and a setting that went wrong in this way. */
async function afterPush(pushFault, message, variables = {}) {
  const site = await pulledSite();
  await editItem(site.store, '30', {}, { content: 'Sent.' });
  await site.add(9);
  await editAgent(site.store, 'writer', { neverInclude: [uuid(2), uuid(9)] });
  await editSettings(site.store, { maxTokens: 900 });
  site.change((state) => Object.assign(state, { pushFault }));
  await expect(site.push({}, variables)).rejects.toThrow(message);
  site.change((state) => delete state.pushFault);
  return site;
}

it.each([
  ['hangs', { TIMEOUT: '3' }],
  ['fails', {}],
])('does not know the outcome if Drush %s, until a pull that keeps the later edits', async (fault, variables) => {
  const site = await afterPush(fault, 'outcome is unknown', variables);
  expect(await pushStatus(site)).toBe('UNKNOWN');
  await expect(site.push()).rejects.toThrow('Run "scopewise sync"');
  await editItem(site.store, '30', {}, { content: 'Text.' });
  await editItem(site.store, '9', {}, { status: 'ARCHIVED' });
  await editAgent(site.store, 'writer', { neverInclude: [uuid(2)] });
  await editSettings(site.store, { maxTokens: 800 });

  const pulled = await site.pull();
  expect([codes(pulled), pulled.conflicts, await pushStatus(site)]).toEqual([['PUSH_ARRIVED'], 0, 'SUCCEEDED']);
  expect((await site.push()).changes.map(({ fields }) => fields).sort()).toEqual([
    ['content (en)'],
    ['maxTokens'],
    ['moderation_state (en)'],
    ['writer.neverInclude'],
  ]);
});

it('takes what an editor did in Drupal after such a push', async () => {
  const site = await afterPush('fails', 'outcome is unknown');
  site.change(({ items }) => {
    items[2].document.default.content = value('Text.');
    items.pop();
  });
  expect(await site.pull()).toMatchObject({ conflicts: 0 });
  expect([site.item(3).translations.en.content, site.item(9).translations.en.status]).toEqual(['Text.', 'ARCHIVED']);
});

it('says so if it never arrived, and sends it all again', async () => {
  const site = await afterPush('is lost', 'outcome is unknown');
  expect([codes(await site.pull()), await pushStatus(site)]).toEqual([['PUSH_NOT_ARRIVED'], 'FAILED']);
  expect([codes(await site.pull()), (await site.push()).changes.length]).toEqual([[], 4]);
});

it('finds a push that the site saved only after the next pull', async () => {
  const site = await pulledSite();
  const before = site.state();
  await editItem(site.store, '30', {}, { content: 'Sent.' });
  site.change((state) => Object.assign(state, { pushFault: 'fails' }));
  await expect(site.push()).rejects.toThrow('outcome is unknown');
  const after = site.state();
  site.change((state) => Object.assign(state, before, { pushes: undefined }));
  await site.pull();
  await editItem(site.store, '30', {}, { content: 'Later.' });
  site.change((state) => Object.assign(state, after));
  const pulled = await site.pull();
  expect([codes(pulled), pulled.conflicts, await pushStatus(site)]).toEqual([['PUSH_ARRIVED'], 0, 'SUCCEEDED']);
});

it('leaves the outcome open in a pull from files, which overwrites no later edit', async () => {
  const site = await afterPush('fails', 'outcome is unknown');
  await editItem(site.store, '30', {}, { content: 'Text.' });
  const FOLDER = tempFolder(itemFiles(3, { content: 'Sent.' }));
  const pulled = await sync(site.store, readSyncConfiguration({}, { FOLDER }), { author: TESTER });
  expect([codes(pulled), await pushStatus(site), site.item(3).translations.en.content]).toEqual([
    ['PUSH_OUTCOME_UNKNOWN'],
    'UNKNOWN',
    'Text.',
  ]);
});

it('knows the outcome if the site rolled back', async () => {
  const site = await afterPush('rolls back', 'The disk is full. Nothing was pushed.');
  expect([await pushStatus(site), (await site.push()).changes.length]).toEqual(['FAILED', 4]);
});
