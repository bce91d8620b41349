import { spawnSync } from 'node:child_process';
import { dirname } from 'node:path';
import { expect, test } from 'vitest';
import { allRows } from '../faults/support.ts';
import { agentVersion, change, editOf, settingsVersion } from '../guard/support.ts';
import { trackUsage } from '../server/support.ts';
import { example, item, words } from '../support/catalogs.ts';
import { commandLine } from '../support/cli.ts';
import { POSTGRES_URL } from '../support/database.ts';
import { serve } from '../support/server.ts';
import { importFolder, tempFolder } from '../sync/support.ts';
import * as drupal from '../sync/synthetic-site.ts';

const COMMITS = `query ($filter: CommitFilter, $first: Int, $after: String) { commits(filter: $filter, first: $first, after: $after) {
  totalCount pageInfo { hasNextPage endCursor } nodes { version author authorId summary createdAt
    changes { nodes { kind subject itemId action differences { field language draft before after } } } } } }`;
const commits = async (api, filter, paging = {}) => (await api.data(COMMITS, { filter, ...paging })).commits;
const changes = async (api, filter) =>
  (await commits(api, filter)).nodes.flatMap(({ changes }) => changes.nodes).reverse();

test("every step of an item's life is an entry of its own, and stays readable after it is deleted", async () => {
  const api = await serve(example());
  const draft = () => change(api, 'updateItem', 24, { translations: [{ language: 'en', content: 'New.' }] });
  await draft();
  await change(api, 'discardDraft', 24);
  await draft();
  await change(api, 'publishItem', 24);
  await change(api, 'unpublishItem', 24);
  await change(api, 'deleteItem', 24);
  const found = await changes(api, { subject: 24 });
  expect(found.map(({ action }) => action).join(' ')).toBe(
    'CREATED DRAFTED DISCARDED DRAFTED PUBLISHED UNPUBLISHED DELETED',
  );
  const content = { field: 'content', language: 'en', before: expect.stringMatching(/^Larkspur/), after: 'New.' };
  expect([found[1].differences, found[4].differences]).toEqual([
    [{ ...content, draft: true }],
    [{ ...content, draft: false }],
  ]);
  expect(found[6].differences).toContainEqual({
    field: 'content',
    language: 'en',
    draft: false,
    before: 'New.',
    after: null,
  });
});

test('agents, settings and keys have a history, and two keys of one name are two authors', async () => {
  const api = await serve(example());
  const [first, second] = [await api.withKey({ level: 'ADMIN' }), await api.withKey({ level: 'ADMIN' })];
  await first.edit('saveAgent', { id: 'support', version: await agentVersion(api, 'support'), maxTokens: 600 });
  await second.edit('updateSettings', { version: await settingsVersion(api), viewRoles: ['staff'] });
  await first.data('mutation ($id: ID!) { revokeKey(id: $id) { id } }', { id: second.id });
  expect(await changes(api, { author: first.id })).toMatchObject([
    { kind: 'AGENT', subject: 'support', differences: [{ field: 'maxTokens', before: '500', after: '600' }] },
    { kind: 'KEY', subject: second.id, action: 'REVOKED' },
  ]);
  expect((await changes(api, { kind: 'SETTINGS' })).at(-1).differences).toMatchObject([
    { field: 'viewRoles', after: '["staff"]' },
  ]);
  expect((await commits(api, { author: 'test key' })).totalCount).toBe(3);
  const editor = await api.withKey({ level: 'EDITOR' });
  expect((await commits(editor, {})).nodes.map(({ summary }) => summary)).toEqual([
    'updateSettings',
    'saveAgent',
    'import',
  ]);
  const reader = await api.withKey({ agents: ['writer'] });
  expect(await reader.error('{ commits { totalCount } }')).toMatchObject({ code: 'FORBIDDEN' });

  const page = await commits(api, {}, { first: 3 });
  const rest = await commits(api, {}, { after: page.pageInfo.endCursor });
  expect([...page.nodes, ...rest.nodes].map(({ version }) => version)).toEqual([8, 7, 6, 5, 4, 3, 2, 1]);
  const { createdAt } = rest.nodes[0];
  expect((await commits(api, { since: createdAt, until: createdAt })).nodes).toContainEqual(rest.nodes[0]);
  expect((await commits(api, { until: '2000-01-01T00:00:00Z' })).nodes).toEqual([]);
});

test('scopewise log shows who changed what, field by field', async () => {
  const cli = await commandLine({ USER: 'deploy' });
  await cli.json('import', cli.write('a.json', { items: [item(1, 'One', {}, `${words(60)} old`), item(2, 'Two')] }));
  await cli.json(
    'import',
    cli.write('b.json', { items: [item(1, 'One\nforged', { priority: 9 }, `${words(60)} new`)] }),
  );
  const { stdout } = await cli.run(
    'log',
    '--item',
    '1',
    '--limit',
    '1',
    '--author',
    'user:deploy',
    '--since',
    '2020-01-01',
  );
  expect(stdout.replace(/\d{4}-\S+Z/, 'TIME').split('\n')).toEqual([
    'version 2 | TIME | deploy (command line) <user:deploy> | import b.json',
    '  updated item 1 "One\\nforged"',
    '    priority: 5 → 9',
    '    label (en): One → One forged',
    '    content (en): …ue plain short true old → …ue plain short true new',
    '',
    'For earlier ones, add --before 2.',
    '',
  ]);
  expect(await cli.json('log', '1')).toMatchObject({ commits: [{ changeCount: 2 }] });
  expect((await cli.run('log', '--since', 'Monday')).stderr).toContain('Expected a day such as');
});

test('an unchanged text is not stored again, live or drafted, and is still read whole', async () => {
  const api = await serve({
    settings: { mode: 'BROAD', usageTracking: true },
    items: [item(1, 'Long', {}, words(5_000))],
  });
  const { databaseUrl } = api.service.config;
  await change(api, 'updateItem', 1, { translations: [{ language: 'fr', label: 'Long', content: words(5_000) }] });
  const size = async () => JSON.stringify(await allRows(databaseUrl)).length;
  const before = await size();
  for (let priority = 10; priority < 20; priority++)
    await change(api, 'updateItem', 1, { fields: { priority }, publish: priority % 2 === 1 });
  expect((await size()) - before).toBeLessThan(words(5_000).length / 2);

  await api.edit('updateSettings', { version: await settingsVersion(api), encoding: 'o200k_base' });
  const { id, text } = await api.select({}, 'id text');
  await api.service.usage.flush();
  const other = await serve(undefined, { DATABASE_URL: databaseUrl });
  expect(other.store.snapshot.catalog.item('1')).toEqual(api.store.snapshot.catalog.item('1'));
  expect(other.store.snapshot.order.entry(1).original.knownCounts).toBeDefined();
  expect((await other.data(`{ usageRecord(id: "${id}") { text } }`)).usageRecord.text).toBe(text);
});

test("an admin erases a deleted item's texts from every table and from the database's files", async () => {
  const api = await serve();
  const folder = tempFolder({
    ...drupal.item(1, { label: 'Xylophone', content: 'Quagga secret.', scope: 'lost' }),
    ...drupal.item(2),
  });
  await importFolder(api.store, folder, { assumeUnscoped: true });
  await trackUsage(api);
  await api.select({ mode: 'BROAD' });
  await api.service.usage.flush();
  await change(api, 'updateItem', 1, { translations: [{ language: 'en', content: 'Quagga, redrafted.' }] });
  const erase = 'mutation { eraseItem(id: 1) { itemId } }';
  expect(await api.error(erase)).toMatchObject({ code: 'IN_USE' });
  const { version } = await editOf(api, 'deleteItem', 1, {}, 'version');
  expect(await (await api.withKey({ level: 'EDITOR' })).error(erase)).toMatchObject({ code: 'FORBIDDEN' });
  await api.data(erase);
  await importFolder(api.store, folder);

  const { databaseUrl } = api.service.config;
  const rows = JSON.stringify(await allRows(databaseUrl));
  expect(rows).toContain('Line 2.');
  expect(rows).not.toMatch(/Xylophone|Quagga/);
  expect((await api.data('{ usageRecords { text } }')).usageRecords[0].text).toContain('[erased]');
  expect((await changes(api, { subject: 1 })).at(-1).action).toBe('ERASED');
  expect((await api.error(`mutation { undo(input: { version: ${version} }) { __typename } }`)).message).toMatch(
    /erased/,
  );
  const files = dirname(databaseUrl.slice('file:'.length));
  // Closing a SQLite file in this process would drop the server's locks on it, so another process reads it.
  if (!POSTGRES_URL) expect(spawnSync('grep', ['-rlE', 'Xylophone|Quagga', files]).status).toBe(1);

  // Drupal still has it, so it can come back from there.
  await importFolder(api.store, folder, { restore: true });
  expect(api.store.snapshot.catalog.item('1').translations.en.content).toBe('Quagga secret.');
});
