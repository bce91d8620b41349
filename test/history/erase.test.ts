import { expect, test } from 'vitest';
import { allRows } from '../faults/support.ts';
import { change } from '../guard/support.ts';
import { item } from '../support/catalogs.ts';
import { commandLine } from '../support/cli.ts';
import { serve } from '../support/server.ts';
import { tempFolder } from '../sync/support.ts';
import * as drupal from '../sync/synthetic-site.ts';

const storedText = async ({ databaseUrl }) => JSON.stringify(await allRows(databaseUrl));

test('scopewise erase needs --yes outside a terminal', async () => {
  const cli = await commandLine();
  await cli.json('import', cli.write('a.json', { items: [item(1, 'Xylophone')] }));
  await cli.json('import', cli.write('none.json', {}), '--prune');
  expect(await cli.run('erase', '1')).toMatchObject({ code: 1, stderr: expect.stringContaining('it needs --yes') });
  expect(await storedText(cli)).toContain('Xylophone');
  expect(await cli.run('erase', '1', '--yes')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Erased the texts of item 1.'),
  });
  expect(await storedText(cli)).not.toContain('Xylophone');
});

test("erasing takes an item's label out of the notices of earlier sync runs", async () => {
  const cli = await commandLine();
  await cli.json('sync', tempFolder(drupal.item(1, { label: `'The "Xylophone"'`, scope: 'lost' })));
  const api = await serve(undefined, { DATABASE_URL: cli.databaseUrl });
  const notices = async () => JSON.stringify(await api.data('{ syncRuns { notices { message } } }'));
  expect(await notices()).toContain('Xylophone');
  await change(api, 'deleteItem', 1);
  await cli.json('erase', '1', '--yes');
  expect(await notices()).toContain('[erased]');
  expect(await storedText(cli)).not.toContain('Xylophone');
});
