import { expect, test } from 'vitest';
import { toCatalogFile } from '../../src/catalog/file/write.ts';
import { EXAMPLE_CATALOG, loadExample } from '../../src/example/load-example.ts';
import { agentVersion, change, editOf, exposedBy, scopeVersion, values } from '../guard/support.ts';
import { example, item } from '../support/catalogs.ts';
import { commandLine } from '../support/cli.ts';
import { serve } from '../support/server.ts';
import { importFolder, tempFolder, writeFiles } from '../sync/support.ts';
import * as drupal from '../sync/synthetic-site.ts';

const UNDO = `mutation ($input: UndoInput) { undo(input: $input) { __typename ... on Refusal { message }
  ... on WouldWiden { exposed { nodes { itemId } } } ... on Undone { version commit { version } impact { requests { changes { kind itemId } } } } } }`;
const undo = async (api, input = {}) => (await api.data(UNDO, { input })).undo;
const stored = (api, id) => api.store.snapshot.catalog.item(String(id));

test('an undo leaves later edits alone, or names the conflict', async () => {
  const api = await serve(example());
  const reword = (content) =>
    change(api, 'updateItem', 24, { translations: [{ language: 'en', content }], publish: true });
  const priority = await change(api, 'updateItem', 24, { fields: { priority: 10 }, publish: true });
  const first = await reword('First.');
  await reword('Second.');
  await change(api, 'updateItem', 24, { translations: [{ language: 'en', label: 'Drafted' }] });
  expect(await undo(api, { version: priority })).toMatchObject({ __typename: 'Undone' });
  expect(stored(api, 24)).toMatchObject({
    priority: 0,
    translations: { en: { content: 'Second.' } },
    draft: [{ value: 'Drafted' }],
  });
  expect(await undo(api, { version: priority })).toMatchObject({ version: null });
  expect(await undo(api, { version: first })).toMatchObject({
    __typename: 'VersionConflict',
    message: expect.stringContaining('translations.en.content of item 24'),
  });
});

test('it brings back a discarded draft, and a deleted item with its id and draft', async () => {
  const api = await serve(example());
  await change(api, 'updateItem', 19, { fields: { priority: 1 } });
  const before = stored(api, 19);
  for (const name of ['discardDraft', 'publishItem', 'deleteItem']) {
    await change(api, name, 19);
    await undo(api);
    expect(stored(api, 19)).toEqual(before);
  }
});

test('it needs allowWidening where it lifts a restriction, also for an item that comes back less restricted', async () => {
  const api = await serve({ items: [item(1, 'Open'), item(2, 'Staff', { scope: { role: ['staff'] } })] });
  await change(api, 'unpublishItem', 1);
  expect(exposedBy(await undo(api))).toEqual([1]);
  expect(await undo(api, { dryRun: true })).toMatchObject({ __typename: 'Undone', version: null });
  expect(await undo(api, { allowWidening: true })).toMatchObject({ __typename: 'Undone' });
  const version = await change(api, 'deleteItem', 2);
  await api.edit('saveScope', { id: 'role', version: await scopeVersion(api, 'role'), enabled: false });
  expect(exposedBy(await undo(api, { version }))).toEqual([2]);
});

test('undoing a creation is refused once the item has been edited or has a child', async () => {
  const api = await serve();
  const create = (fields) =>
    api.edit('createItem', { fields, translations: [{ language: 'en', label: 'New' }] }, 'version');
  const [parent, child] = [await create({}), await create({ parent: 1 })];
  expect((await undo(api, { version: parent.version })).message).toContain('The parent of item 2');
  await change(api, 'publishItem', 2);
  expect((await undo(api, { version: child.version })).message).toContain('A later commit changed item 2');
});

test("a deleted agent comes back with its keys, and only by an admin's undo", async () => {
  const api = await serve(example());
  const key = await api.withKey({ agents: ['support'] });
  await api.edit('deleteAgent', {
    id: 'support',
    version: await agentVersion(api, 'support'),
    allowBrokenChecks: true,
  });
  const editor = await api.withKey({ level: 'EDITOR' });
  expect(await editor.error(UNDO)).toMatchObject({ code: 'FORBIDDEN' });
  await undo(api);
  expect(await key.delivered({})).toContain(17);
  expect((await api.error(UNDO, { input: { version: 2 } })).message).toMatch(/cannot be undone. Revoke the key/);
  expect(await editOf(editor, 'deleteItem', 24)).toMatchObject({ __typename: 'Saved' });
  expect(await undo(editor)).toMatchObject({ __typename: 'Undone' });
});

test('a whole pull is undone, and the next pull does not bring it again', async () => {
  const [api, folder] = [await serve(), tempFolder(drupal.beta4Site())];
  await importFolder(api.store, folder);
  const before = toCatalogFile(api.store.snapshot.catalog);
  writeFiles(folder, {
    ...drupal.item(3, { content: 'Vandalised.' }),
    ...drupal.item(4),
    [drupal.SETTINGS]: drupal.settingsFile('', 9),
  });
  await importFolder(api.store, folder);
  await undo(api);
  await importFolder(api.store, folder);
  expect(toCatalogFile(api.store.snapshot.catalog)).toEqual({
    ...before,
    deletedItems: [{ id: 4, uuid: drupal.uuid(4) }],
  });
});

test('the command shows the impact, and undoes a whole import only when it is told to', async () => {
  const cli = await commandLine();
  expect((await cli.run('undo')).stderr).toBe('There is nothing to undo.\n');
  await cli.json('import', EXAMPLE_CATALOG);
  const before = await cli.json('select', '--agent', 'writer');
  await cli.json(
    'import',
    cli.write('other.json', { items: [item(30, 'Only')], agents: [{ id: 'writer' }] }),
    '--prune',
  );
  expect(await cli.run('undo')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/import other.json.*enters +Brand voice/s),
    stderr: expect.stringContaining('--yes'),
  });
  expect(await cli.json('undo', '--dry-run')).toMatchObject({ version: null, commit: { version: 2 } });
  expect(await cli.json('undo', '2', '--yes')).toMatchObject({ version: 3 });
  expect((await cli.json('select', '--agent', 'writer')).text).toBe(before.text);
});

test('undoing the first import does not bring the example back', async () => {
  const api = await serve();
  await loadExample(api.store);
  await importFolder(api.store, tempFolder(drupal.beta4Site()));
  await undo(api);
  expect(api.store.snapshot.order.size).toBe(0);
  expect((await api.error(UNDO, { input: { version: 2 } })).message).toContain('The example comes and goes whole');
});

test('a text that was for staff does not come back for everyone', async () => {
  const api = await serve({ items: [item(1, 'Pay', { viewRoles: ['staff'] })] });
  const translations = [{ language: 'en', content: 'Nothing secret.' }];
  const cleaned = await change(api, 'updateItem', 1, { translations, publish: true });
  await change(api, 'updateItem', 1, { fields: { viewRoles: null }, publish: true });
  expect(exposedBy(await undo(api, { version: cleaned }))).toEqual([1]);
});

test('it names the later work that rests on a section or a scope, and the publishing of a draft', async () => {
  const api = await serve({ items: [item(1, 'One')] });
  const section = {
    id: 'jobs',
    label: 'Jobs',
    patterns: ['/jobs/*'],
    version: await scopeVersion(api, 'site_section'),
  };
  const { version: sectionMade } = await api.edit('saveSection', section, 'version');
  const { version: scopeMade } = await api.edit('saveScope', { id: 'audience' }, 'version');
  const scope = [...values('site_section', 'jobs'), ...values('audience', 'new')];
  const drafted = await change(api, 'updateItem', 1, { fields: { scope } });
  await change(api, 'publishItem', 1);
  for (const [version, conflict] of [
    [sectionMade, 'The section "jobs" of item 1'],
    [scopeMade, 'The scope "audience" of item 1'],
    [drafted, 'published scope.audience of item 1'],
  ])
    expect(await undo(api, { version })).toMatchObject({
      __typename: 'VersionConflict',
      message: expect.stringContaining(conflict),
    });
});

test('a live revert leaves a waiting draft alone', async () => {
  const api = await serve({ items: [item(1, 'One')] });
  const [{ id: revision }] = (await api.data('{ item(id: 1) { revisions { id } } }')).item.revisions;
  await change(api, 'updateItem', 1, { fields: { priority: 10 }, publish: true });
  await change(api, 'updateItem', 1, { translations: [{ language: 'en', content: 'Drafted.' }] });
  await change(api, 'revertItem', 1, { revision, publish: true });
  expect(stored(api, 1)).toMatchObject({ priority: 5, draft: [{ value: 'Drafted.' }] });
});

test('an undo says so when a later commit deleted the object, or created it again', async () => {
  const api = await serve();
  const save = (input) => api.edit('saveAgent', { id: 'bot', ...input }, 'version');
  await save({});
  const edited = await save({ version: await agentVersion(api, 'bot'), maxTokens: 50 });
  const deleted = await api.edit('deleteAgent', { id: 'bot', version: await agentVersion(api, 'bot') }, 'version');
  expect((await undo(api, { version: edited.version })).message).toContain('A later commit deleted the agent "bot".');
  await save({ maxTokens: 70 });
  expect((await undo(api, { version: deleted.version })).message).toContain(
    'A later commit created the agent "bot" again.',
  );
  expect((await api.data('{ agent(id: "bot") { maxTokens } }')).agent.maxTokens).toBe(70);
});
