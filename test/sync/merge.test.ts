import { describe, expect, it } from 'vitest';
import { agentSchema } from '../../src/catalog/agent.ts';
import { fingerprintOf } from '../../src/catalog/draft.ts';
import { put, remove } from '../../src/catalog/writes/change-set.ts';
import { resolveConflicts } from '../../sync/jobs/resolve.ts';
import { TESTER } from '../support/author.ts';
import { commandLine } from '../support/cli.ts';
import { serve } from '../support/server.ts';
import {
  codes,
  commit,
  editItem,
  editSettings,
  imported,
  importFolder,
  openStore,
  statuses,
  tempFolder,
  writeFiles,
} from './support.ts';
import { beta4Site, item, itemPath, SETTINGS, settingsFile, uuid } from './synthetic-site.ts';

it("takes each side's changes, and keeps what only this catalog has", async () => {
  const site = await imported(beta4Site());
  const own = {
    exclude: { language: ['de'] },
    viewRoles: ['editor'],
    inclusionMode: 'RANKED',
    draft: [{ path: ['priority'], value: 1, base: fingerprintOf(5) }],
  };
  await editItem(site.store, '3', own, { label: 'Ours' });
  await editItem(site.store, '3', {}, { label: 'Drei' }, 'de');
  await editSettings(site.store, { prefix: 'Ours.' });
  await commit(site.store, (catalog) => ({
    items: put([{ ...catalog.item('3'), id: 9, uuid: uuid(9) }]),
    agents: put([agentSchema.parse({ id: 'local' })]),
  }));

  const plan = await site.again({
    ...item(3, { content: 'Theirs.', priority: 10 }),
    [SETTINGS]: settingsFile('', 800),
  });
  expect(plan.conflicts).toEqual([]);
  expect(site.item('3')).toMatchObject({
    ...own,
    priority: 10,
    translations: { en: { label: 'Ours', content: 'Theirs.' }, de: { status: 'PUBLISHED' } },
  });
  expect(site.store.snapshot.catalog.settings).toMatchObject({ prefix: 'Ours.', maxTokens: 800 });
  expect([statuses(site.item('9')), site.agent('local').id]).toEqual([['PUBLISHED', 'PUBLISHED'], 'local']);
});

describe('a change on both sides', () => {
  async function conflicted() {
    const site = await imported(beta4Site());
    await editItem(site.store, '3', {}, { content: 'Ours.' });
    const plan = await site.again(item(3, { content: 'Theirs.' }));
    return { ...site, plan, content: () => site.item('3').translations.en.content };
  }

  it('keeps ours, and stays listed', async () => {
    const site = await conflicted();
    expect(site.plan.conflicts).toMatchObject([
      {
        kind: 'ITEM',
        subject: uuid(3),
        path: ['translations', 'en', 'content'],
        base: 'Line one.\r\nLine 3.',
        theirs: 'Theirs.',
      },
    ]);
    const version = site.store.snapshot.version;
    expect([(await site.again()).conflicts, site.content(), site.store.snapshot.version]).toEqual([
      site.plan.conflicts,
      'Ours.',
      version,
    ]);
  });

  it.each([
    ['SOURCE', 'Theirs.'],
    ['LOCAL', 'Ours.'],
  ])('is settled for good by preferring %s', async (prefer, content) => {
    const site = await conflicted();
    await site.again({}, { prefer });
    expect([(await site.again(item(3, { content: 'Theirs.', priority: 1 }))).conflicts, site.content()]).toEqual([
      [],
      content,
    ]);
  });

  it('ends when the sides agree, or Drupal goes back', async () => {
    const [agreeing, reverting] = [await conflicted(), await conflicted()];
    await editItem(agreeing.store, '3', {}, { content: 'Theirs.' });
    expect([
      (await agreeing.again()).conflicts,
      (await reverting.again(item(3))).conflicts,
      reverting.content(),
    ]).toEqual([[], [], 'Ours.']);
  });

  it('is not settled by the id of a value that Drupal has changed again', async () => {
    const site = await conflicted();
    await site.again(item(3, { content: 'Newer.' }));
    await expect(
      resolveConflicts(site.store, { author: TESTER, prefer: 'SOURCE', only: [site.plan.conflicts[0].id] }),
    ).rejects.toMatchObject({ code: 'NOT_FOUND' });
  });

  it('is shown and resolved through GraphQL', async () => {
    const api = await serve();
    const folder = tempFolder(beta4Site());
    await importFolder(api.store, folder);
    await editItem(api.store, '3', { priority: 1 }, { content: 'Ours.' });
    await importFolder(api.store, writeFiles(folder, item(3, { content: 'Theirs.', priority: 10 })));
    const { syncConflicts } = await api.data(
      '{ syncConflicts { id kind item { id } path reason message base drupal local } }',
    );
    const conflict = syncConflicts.find(({ path }) => path[0] === 'priority');
    expect(conflict).toMatchObject({
      item: { id: '3' },
      base: '5',
      drupal: '10',
      local: '1',
      message: 'Both Drupal and this catalog changed priority of the item "Item 3".',
    });

    const resolve = `mutation { resolveSyncConflicts(ids: ["${conflict.id}"], prefer: DRUPAL) { remaining } }`;
    expect((await (await api.withKey({ level: 'EDITOR' })).error(resolve)).code).toBe('FORBIDDEN');
    expect(await api.data(resolve)).toEqual({ resolveSyncConflicts: { remaining: 1 } });
    expect(api.store.snapshot.catalog.item('3')).toMatchObject({
      priority: 10,
      translations: { en: { content: 'Ours.' } },
    });
  });

  it('is shown and resolved on the command line', async () => {
    const cli = await commandLine();
    const [store, folder] = [await openStore(cli.databaseUrl), tempFolder(beta4Site())];
    await cli.json('sync', folder);
    await editSettings(store, { maxTokens: 500 });
    expect(await cli.json('sync', '--folder', writeFiles(folder, { [SETTINGS]: settingsFile('', 800) }))).toMatchObject(
      { conflicts: 1 },
    );
    expect((await cli.run('sync', 'status')).stdout).toMatch(
      /pull by command +succeeded.*1 conflict.*maxTokens of the settings.*here: +500.*Drupal: 800/s,
    );
    expect(await cli.json('sync', 'resolve', '--prefer', 'drupal')).toMatchObject({ conflicts: 0 });
    expect((await store.refresh()).catalog.settings.maxTokens).toBe(800);
  });
});

it('leaves deleted what was deleted here, until Drupal changes it or it is restored', async () => {
  const site = await imported(beta4Site());
  await commit(site.store, () => ({ items: remove([2, 3]), agents: remove(['writer']) }));
  expect([codes(await site.again()), site.item(uuid(3))]).toEqual([['DELETED_HERE'], undefined]);
  expect((await site.again(item(3, { priority: 1 }))).conflicts).toMatchObject([{ reason: 'DELETED_HERE' }]);
  await site.again({}, { prefer: 'SOURCE' });
  expect([site.item(uuid(3)).priority, site.item(uuid(2))]).toEqual([1, undefined]);
  expect([codes(await site.again({}, { restore: true })), site.item(uuid(2)).parent, site.agent().id]).toEqual([
    [],
    uuid(1),
    'writer',
  ]);
});

describe('a source that has lost items', () => {
  it('needs force to remove most of them, and changes nothing without', async () => {
    const site = await imported(beta4Site());
    const version = site.store.snapshot.version;
    await expect(
      site.again({ [itemPath(2)]: null, [itemPath(3)]: null, [SETTINGS]: settingsFile('', 800) }),
    ).rejects.toThrow(/archive 2 of the 3 published items.*--force/);
    expect((await site.store.refresh()).version).toBe(version);
    await site.again({}, { force: true });
    expect(statuses(site.item('3'))).toEqual(['ARCHIVED']);
  });

  it('changes nothing if it is empty, even with force', async () => {
    const site = await imported(item(1));
    await expect(site.again({ [itemPath(1)]: null }, { force: true })).rejects.toThrow('nothing was changed');
  });

  it('is told from another folder, and recognised when it has moved', async () => {
    const site = await imported(beta4Site());
    await importFolder(site.store, tempFolder(item(7)));
    expect(statuses(site.item('3'))).toEqual(['PUBLISHED']);
    const { [itemPath(3)]: _, ...moved } = beta4Site();
    await importFolder(site.store, tempFolder(moved));
    expect([statuses(site.item('3')), statuses(site.item(uuid(7)))]).toEqual([['ARCHIVED'], ['PUBLISHED']]);
  });
});

it("does not take the language of a translation made here for one of the site's", async () => {
  const site = await imported(beta4Site());
  await editItem(site.store, '3', {}, { label: 'Drei' }, 'de');
  await site.again();
  expect(site.store.snapshot.catalog.settings.languages).toEqual(['en', 'fr']);
});
