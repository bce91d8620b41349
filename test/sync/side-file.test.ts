import { describe, expect, it } from 'vitest';
import { agentSchema } from '../../src/catalog/agent.ts';
import { put, remove } from '../../src/catalog/writes/change-set.ts';
import { planFolderImport } from '../../sync/drupal/read/folder/import-folder.ts';
import { readIdMap } from '../../sync/drupal/read/id-map.ts';
import {
  addItem,
  commit,
  editAgent,
  editItem,
  editSettings,
  exportedCopy,
  exportInPlace,
  imported,
  readBack,
  tempFolder,
  writeFiles,
} from './support.ts';
import {
  AGENTS,
  agentsFile,
  beta4Site,
  beta5Site,
  item,
  itemFile,
  itemPath,
  newItemPath,
  SETTINGS,
  SIDE,
  settingsFile,
  uuid,
} from './synthetic-site.ts';

describe('a restriction added here that Drupal would lose', () => {
  it.each([
    ['exclude values', beta5Site, { exclude: { language: ['fr'] } }],
    ['view roles', beta5Site, { viewRoles: ['editor'] }],
    ['a scope that is unknown', beta5Site, { scopeUnknown: true }],
    ['values in the filter language', beta4Site, { scope: { language: ['fr'] } }],
  ])('(%s) leaves the item and its child out, and loses nothing here', async (restriction, files, fields) => {
    const site = await imported(files());
    await addItem(site.store, 8, fields);
    await addItem(site.store, 9, { parent: uuid(8) });
    const { diff, notices } = await exportInPlace(site);
    expect([Object.keys(diff), notices]).toMatchObject([
      [SIDE],
      [{ code: 'LEFT_OUT', message: expect.stringContaining(restriction) }, { code: 'LEFT_OUT' }],
    ]);
    expect((await readBack(site.folder)).itemsById()).toEqual(site.store.snapshot.catalog.itemsById());
  });

  it('(a never include) takes back the file of an earlier export', async () => {
    const site = await imported(beta4Site());
    await addItem(site.store, 8);
    expect((await exportInPlace(site)).written).toContain(newItemPath(8));
    await editAgent(site.store, 'writer', { neverInclude: ['8'] });
    expect(await exportInPlace(site)).toMatchObject({
      removed: [newItemPath(8)],
      notices: [{ code: 'REFERENCE_SKIPPED' }, { code: 'LEFT_OUT' }],
    });
  });

  it('is not a tag, which goes into the side file', async () => {
    const site = await imported(beta4Site());
    await editItem(site.store, '3', { scope: { tag: ['7'] } });
    const { diff, notices } = await exportInPlace(site);
    expect([diff[itemPath(3)], notices]).toEqual([['+scope:', '+- {  }'], []]);
    expect((await readBack(site.folder)).item('3')).toEqual(site.item('3'));
  });
});

describe('importing after an export', () => {
  async function exportedEdit() {
    const site = await imported(beta4Site());
    await editItem(site.store, '3', { priority: 1, inclusionMode: 'RANKED' });
    await editSettings(site.store, { maxTokens: 900 });
    await addItem(site.store, 8);
    await commit(site.store, () => ({ agents: put([agentSchema.parse({ id: 'local' })]) }));
    await exportInPlace(site);
    return { ...site, values: () => [site.item('3').priority, site.store.snapshot.catalog.settings.maxTokens] };
  }

  it('undoes nothing that was edited or deleted here since', async () => {
    const site = await exportedEdit();
    await editItem(site.store, '3', { priority: 2, inclusionMode: null });
    await editSettings(site.store, { maxTokens: 950 });
    await commit(site.store, () => ({ items: remove([8]) }));
    expect([(await site.again()).conflicts, site.values(), site.item('3').inclusionMode, site.item('8')]).toEqual([
      [],
      [2, 950],
      null,
      undefined,
    ]);
  });

  it('takes edits that were made to the exported files', async () => {
    const site = await exportedEdit();
    const plan = await site.again({
      ...item(3, { priority: 10 }),
      [SETTINGS]: settingsFile('', 700),
      [newItemPath(8)]: itemFile(8, { priority: 1 }),
    });
    expect([plan.conflicts, site.values(), site.item('8').translations.en.label]).toEqual([[], [10, 700], 'Item 8']);
  });

  it('loses no edit if Drupal overwrites the files with what it had', async () => {
    const site = await exportedEdit();
    const plan = await site.again(beta4Site());
    expect([plan.conflicts.map(({ reason }) => reason), site.values(), site.agent('local').id]).toEqual([
      ['EXPORT_UNDONE', 'EXPORT_UNDONE'],
      [1, 900],
      'local',
    ]);
  });
});

it('vouches that a never include is none of the items only until another arrives', async () => {
  const files = { ...beta4Site(), [AGENTS]: agentsFile({ never: ["'20'"] }) };
  const { out } = await exportedCopy(files, { idMap: readIdMap('20=null') });
  expect((await readBack(out)).agents.get('writer').neverInclude).toEqual(['drupal:20']);
  await expect(readBack(writeFiles(out, item(4)))).rejects.toThrow('must never include');
});

it('refuses a side file that holds what no catalog can', async () => {
  const changes = [{ in: 'items', id: uuid(3), path: ['priority'], from: 5, to: 'high' }];
  await expect(
    planFolderImport(tempFolder({ ...beta4Site(), [SIDE]: JSON.stringify({ format: 1, changes }) })),
  ).rejects.toThrow(/side.json: priority: /);
});
