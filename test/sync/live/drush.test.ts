import { describe, expect, it } from 'vitest';
import { remove } from '../../../src/catalog/writes/change-set.ts';
import { commandLine } from '../../support/cli.ts';
import { codes, commit, editAgent, editItem, editSettings, importFolder, tempFolder } from '../support.ts';
import { agentsFile, item as itemFiles, settingsFile, uuid } from '../synthetic-site.ts';
import { drushSite, pulledSite, siteItem, value } from './drush-site.ts';

describe('a pull', () => {
  it('gives ids, scopes, and the labels and UUIDs of terms, and stores no other config', async () => {
    const { store, item } = await pulledSite();
    const { agents, scopes } = store.snapshot.catalog;
    expect([item(1).id, item(1).scope, agents.get('writer').neverInclude]).toEqual([
      10,
      { tag: ['7'], taxonomy: ['7'] },
      [uuid(2)],
    ]);
    expect(scopes.get('taxonomy').values).toEqual({ 7: { label: 'Travel', uuid: uuid(70) } });
    expect((await store.db.drupalConfig.findMany()).map(({ name }) => name).sort()).toEqual([
      'ai_context.agents',
      'ai_context.settings',
    ]);
  });

  it('runs the command with no shell, and without our secrets', async () => {
    const cli = await commandLine();
    const site = await drushSite(cli.databaseUrl);
    await cli.json('sync', '--drush', site.DRUSH);
    expect(site.state().words).toEqual(['@prod', 'php:script', '-']);
    expect(site.state().variables.filter((name) => /SCOPEWISE|^DATABASE_URL/.test(name))).toEqual([]);
  });

  it('supplies a scope that the files had lost', async () => {
    const site = await drushSite();
    const folder = tempFolder(itemFiles(1, { scope: 'lost' }));
    await importFolder(site.store, folder);
    await site.pull();
    await importFolder(site.store, folder);
    expect(site.item(1)).toMatchObject({
      scopeUnknown: false,
      scope: { tag: ['7'] },
      translations: { en: { content: 'Text.' } },
    });
  });

  it('archives a deleted item, and spares a local one', async () => {
    const site = await pulledSite();
    await site.add(8);
    site.change(({ items }) => items.pop());
    await site.pull();
    expect([3, 8].map((n) => site.item(n).translations.en.status)).toEqual(['ARCHIVED', 'PUBLISHED']);
  });

  it.each([
    [true, undefined],
    [false, ['7']],
  ])("takes an item's last term away only if the term still exists (%s)", async (exists, taxonomy) => {
    const site = await pulledSite();
    site.change((state) =>
      Object.assign(state, { items: state.items.with(0, siteItem(1)), entities: exists ? state.entities : [] }),
    );
    await site.pull();
    expect(site.item(1).scope.taxonomy).toEqual(taxonomy);
  });

  it.each([
    ['fails', {}, '@prod failed: .*The database has gone away'],
    ['stops', {}, 'stopped before the end'],
    ['hangs', { TIMEOUT: '1' }, 'did not finish within 1 s'],
    ['gets no script', {}, 'standard input.*kubectl exec -i'],
    ['is missing', { DRUSH: 'no-such-drush @prod' }, 'could not be started'],
  ])('changes nothing if Drush %s', async (fault, more, message) => {
    const site = await pulledSite();
    const version = site.store.snapshot.version;
    site.change((state) =>
      Object.assign(state, { fault, items: state.items.with(2, siteItem(3, { label: value('New') })) }),
    );
    await expect(site.pull(more)).rejects.toThrow(new RegExp(message));
    expect((await site.store.refresh()).version).toBe(version);
  });

  it("names the site's database as the cause if Drupal cannot start", async () => {
    const site = await drushSite();
    // Drush wraps its errors, so the words may be on two lines.
    site.change((state) =>
      Object.assign(state, { fault: 'fails', error: '\\Drupal::$container is not \n initialized yet.' }),
    );
    await expect(site.pull()).rejects.toThrow("cannot reach the site's database");
  });
});

describe('a push', () => {
  it('shows what it would do until it is confirmed', async () => {
    const cli = await commandLine();
    const site = await drushSite(cli.databaseUrl);
    expect(await cli.run('sync', 'push', '--drush', site.DRUSH)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Run "scopewise sync" first'),
    });
    await site.pull();
    await editItem(site.store, '30', { priority: 10 }, { content: 'Ours.' });
    expect((await cli.run('sync', 'push', '--drush', site.DRUSH)).stdout).toBe(
      'update  item "Item 3" (30): priority, content (en)\n\nNothing was sent. To send this, repeat it with --yes.\n',
    );
    expect(site.state().pushes).toBeUndefined();
    expect(await cli.json('sync', 'push', '--drush', site.DRUSH, '--yes')).toMatchObject({ sent: true });
    expect(site.state().items[2].document.default).toMatchObject({ priority: value(10), content: value('Ours.') });
    expect([(await site.push()).changes, (await site.pull()).updated]).toEqual([[], 0]);
  });

  it('creates a parent before its child, and lets an agent name them at once', async () => {
    const site = await pulledSite();
    await site.add(9, { scope: { language: ['fr'] } });
    await site.add(8, { parent: uuid(9) });
    await editAgent(site.store, 'writer', { neverInclude: [uuid(2), '9'] });
    await site.push();
    expect(site.state().pushes[0].items).toMatchObject([
      { uuid: uuid(9), hash: null, revisions: [{ fields: { scope: [{ scope_id: 'language', value: 'fr' }] } }] },
      { uuid: uuid(8) },
    ]);
    expect(site.state().config['ai_context.agents']).toBe(agentsFile({ never: ["'20'", "'103'"] }));
    expect([(await site.push()).changes, await site.pull()]).toMatchObject([
      [],
      { created: 0, updated: 0, conflicts: 0 },
    ]);
  });

  it("names items by UUID if the site's agents do", async () => {
    const site = await drushSite();
    site.change(({ config }) => Object.assign(config, { 'ai_context.agents': agentsFile({ never: [uuid(2)] }) }));
    await site.pull();
    await site.add(9);
    await editAgent(site.store, 'writer', { neverInclude: [uuid(2), '10', '9'] });
    await site.push();
    expect(site.state().config['ai_context.agents']).toBe(agentsFile({ never: [2, 1, 9].map(uuid) }));
  });

  it('deletes nothing, and unpublishes by archiving', async () => {
    const site = await pulledSite();
    await commit(site.store, () => ({ items: remove([30]), agents: remove(['writer']) }));
    await editItem(site.store, '10', {}, { status: 'DRAFT' });
    const { changes, notices } = await site.push();
    expect(changes).toEqual([{ action: 'update', object: 'item "Item 1" (10)', fields: ['moderation_state (en)'] }]);
    expect(notices).toMatchObject([
      { code: 'DELETED_HERE', message: expect.stringContaining('the item "Item 3" (30), the agent "writer"') },
    ]);
    expect(site.state().items.map(({ document }) => document.default.moderation_state[0].value)).toEqual([
      'archived',
      'published',
      'published',
    ]);
  });

  it('refuses what changed on the site, or has a draft there, and sends the rest', async () => {
    const site = await pulledSite();
    for (const id of ['10', '20', '30']) await editItem(site.store, id, { priority: 1 });
    await editSettings(site.store, { maxTokens: 900 });
    site.change(({ items, config }) => {
      items[0].document.default.label = value('Theirs');
      items[1].draftLanguages = ['en'];
      config['ai_context.settings'] += 'debug_logging: true\n';
    });
    const report = await site.push();
    expect([report.refused, codes(report), site.state().pushes]).toMatchObject([
      3,
      ['CHANGED_ON_SITE', 'PENDING_DRAFT'],
      [{ items: [{ uuid: uuid(3) }], config: [] }],
    ]);
    await site.pull();
    await site.push();
    expect(site.state().config['ai_context.settings']).toBe(settingsFile('debug_logging: true\n', 900));
  });

  it('refuses an item that the pull set aside, and does not ask for another pull alone', async () => {
    const site = await pulledSite();
    site.change(({ items }) => Object.assign(items[2].document.default, { label: [] }));
    await site.pull();
    await editItem(site.store, '30', { priority: 1 });
    expect(await site.push()).toMatchObject({ sent: false, refused: 1, notices: [{ code: 'SET_ASIDE' }] });
  });

  it('sends the rest if Drupal finds an item invalid, and ends with an error', async () => {
    const cli = await commandLine();
    const site = await drushSite(cli.databaseUrl);
    await site.pull();
    await site.add(9);
    await editAgent(site.store, 'writer', { alwaysInclude: ['9'] });
    await editItem(site.store, '10', {}, { status: 'ARCHIVED' });
    site.change((state) => Object.assign(state, { invalid: [uuid(9)] }));
    expect(await cli.run('sync', 'push', '--drush', site.DRUSH, '--yes')).toMatchObject({
      code: 1,
      stdout: expect.stringContaining('label (en): It is too long.'),
    });
    expect(site.state().pushes).toMatchObject([{ items: [{ uuid: uuid(1) }], config: [] }]);
  });

  it.each([
    [[], undefined, '1'],
    [[{ id: '7', name: 'scopewise' }], undefined, '7'],
    [[{ id: '8', name: 'robot' }], 'robot', '8'],
  ])('credits an account of the site, which has %j, when asked for %s', async (accounts, account, id) => {
    const site = await pulledSite();
    site.change((state) => Object.assign(state, { accounts }));
    await editItem(site.store, '10', { priority: 1 });
    await expect(site.push({ account: 'nobody' })).rejects.toThrow('no account "nobody"');
    await site.push({ account });
    expect(site.state().pushes).toMatchObject([{ account: id, log: 'Pushed from Scopewise by test.' }]);
  });

  it('names the settings that the release has no place for, and does not list them as sent', async () => {
    const site = await drushSite();
    site.change(({ config }) => Object.assign(config, { 'ai_context.settings': settingsFile('max_items: 9\n') }));
    await site.pull();
    await editAgent(site.store, 'writer', { push: false, maxTokens: 500 });
    expect(await site.push()).toMatchObject({
      changes: [{ object: 'ai_context.agents', fields: ['writer.maxTokens'] }],
      notices: [{ code: 'SETTING_NOT_SENT', message: expect.stringContaining('push of the agent "writer"') }],
    });
  });

  it('holds back an item whose restriction would not arrive', async () => {
    const site = await pulledSite();
    await site.add(7, { viewRoles: ['editor'] });
    await site.add(8, { scope: { entity_item: ['node:1'] } });
    await site.add(9);
    await editAgent(site.store, 'writer', { neverInclude: [uuid(2), '9'] });
    site.change(({ config }) => Object.assign(config, { 'ai_context.agents': agentsFile({}) }));
    const report = await site.push();
    expect([report.changes, report.notices.filter(({ code }) => code === 'LEFT_OUT').length]).toEqual([[], 3]);
  });
});
