import { expect, it } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { tempFolder } from './support.ts';
import { beta4Site } from './synthetic-site.ts';

it('refuses a flag that would have no effect, and stores nothing', async () => {
  const cli = await commandLine();
  const [file, folder] = [cli.write('catalog.json', { agents: [{ id: 'bot' }] }), tempFolder(beta4Site())];
  for (const [words, cause] of [
    [
      ['import', file, '--id-map', '2=null'],
      /--id-map is for a Drupal folder, but .*catalog.json names a catalog file/,
    ],
    [['import', file, '--prefer', 'local'], /--prefer is for a Drupal folder/],
    [['export', file, '--target', 'beta5'], /--target is for a Drupal folder/],
    [['lint', '--assume-unscoped'], /--assume-unscoped is for a Drupal folder, and none was given/],
    [['import', folder, '--prune'], /--prune is for a catalog file/],
    [['sync', folder, '--target', 'beta5'], /needs --export/],
    [['sync', folder, '--folder', folder], /Give the folder once/],
  ])
    expect(await cli.run(...words)).toMatchObject({ stdout: '', stderr: expect.stringMatching(cause) });
  expect(await cli.json('import', file, '--post-update')).toMatchObject({ agents: { created: 1 } });
}, 60_000);
