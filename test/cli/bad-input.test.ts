import { expect, test } from 'vitest';
import { plainSql } from '../faults/plain-sql.ts';
import { item } from '../support/catalogs.ts';
import { commandLine } from '../support/cli.ts';
import { tempFolder } from '../sync/support.ts';
import { item as drupalItem, uuid } from '../sync/synthetic-site.ts';

const refusal = (message) => ({ code: 1, stderr: expect.stringContaining(message) });

test.each([
  ['list.json', [uuid(1)], 'Expected a map from ids to UUIDs.'],
  ['names.json', { first: uuid(1) }, 'Expected an id, or "label:" and a label.'],
  ['headings.csv', 'id,uuid\n', 'There is no id in it.'],
])('an id map such as %s is refused with the reason', async (name, content, message) => {
  const cli = await commandLine();
  const run = await cli.run('import', tempFolder(drupalItem(1)), '--id-map', cli.write(name, content));
  expect(run).toMatchObject(refusal(message));
});

test('a catalog file can give sections only to site_section', async () => {
  const cli = await commandLine();
  const file = cli.write('a.json', { scopes: { tag: { sections: { blog: { patterns: ['/blog'] } } } } });
  expect(await cli.run('import', file)).toMatchObject(refusal('Only site_section has sections.'));
});

test('an item that was written back into an export is imported, though deletedItems still lists it', async () => {
  const cli = await commandLine();
  const file = { items: [item(1, 'Back', { uuid: uuid(1) })], deletedItems: [{ id: 1, uuid: uuid(1) }] };
  await cli.json('import', cli.write('a.json', file));
  expect((await cli.json('select', '--mode', 'broad')).items).toMatchObject([{ id: 1, label: 'Back' }]);
});

test("a never include of a file's deleted item does not fall on the item that has its id here", async () => {
  const cli = await commandLine();
  await cli.json('import', cli.write('ours.json', { items: [item(1, 'Ours')] }));
  const theirs = { agents: [{ id: 'bot', neverInclude: [1] }], deletedItems: [{ id: 1, uuid: uuid(9) }] };
  await cli.json('import', cli.write('theirs.json', theirs));
  expect((await cli.json('select', '--agent', 'bot', '--mode', 'broad')).items).toMatchObject([{ label: 'Ours' }]);
});

test('an export to a place that cannot be written names the file', async () => {
  const cli = await commandLine();
  await cli.json('import', cli.write('a.json', { items: [item(1, 'A')] }));
  expect(await cli.run('export', 'a.json/b.json')).toMatchObject(refusal('a.json/b.json: It cannot be written'));
});

test('an agent that is stored in a form that is not valid is named, and nothing is selected without it', async () => {
  const cli = await commandLine();
  await cli.json('import', cli.write('a.json', { items: [item(1, 'A')], agents: [{ id: 'bot', neverInclude: [1] }] }));
  const sql = await plainSql(cli.databaseUrl);
  await sql.run(`UPDATE "Definition" SET data = '{"id":"bot","neverInclude":1}' WHERE kind = 'agent'`);
  expect(await cli.run('select', '--agent', 'bot')).toMatchObject({
    ...refusal('The agent "bot" is not valid as it is stored.'),
    stdout: '',
  });
});
