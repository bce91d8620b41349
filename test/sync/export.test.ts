import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { put } from '../../src/catalog/writes/change-set.ts';
import { readIdMap } from '../../sync/drupal/read/id-map.ts';
import { commandLine } from '../support/cli.ts';
import {
  addItem,
  codes,
  commit,
  editAgent,
  editItem,
  editSettings,
  exportedCopy,
  exportFolder,
  exportInPlace,
  imported,
  readBack,
  readFiles,
  tempFolder,
  writeFiles,
} from './support.ts';
import {
  AGENTS,
  agentsFile,
  beta4Site,
  beta5Site,
  CONSUMERS,
  configPath,
  item,
  itemPath,
  newItemPath,
  SECTIONS,
  SETTINGS,
  SIDE,
  settingsFile,
  uuid,
} from './synthetic-site.ts';

describe.each([
  ['beta4', beta4Site],
  ['beta5', beta5Site],
])('%s files', (_, files) => {
  it('come back byte for byte, each at its path, and no others with them', async () => {
    const { out, report } = await exportedCopy(files());
    expect([readFiles(out), report.notices]).toEqual([files(), []]);
  });

  it("come back in Drupal's form from untidy ones, which an export in place leaves alone", async () => {
    const untidy = Object.fromEntries(
      Object.entries(files()).map(([path, text]) => [path, `\ufeff# A note\n${text}`.replaceAll('\n', '\r\n')]),
    );
    const { site, out } = await exportedCopy(untidy);
    expect([readFiles(out), (await exportInPlace(site)).diff]).toEqual([files(), {}]);
  });
});

it('keeps text that Drupal misreads as it was written, quoted or not', async () => {
  const files = {
    [SETTINGS]: settingsFile("a: '0o17'\nb: 0o17\n"),
    ...item(1, { label: '0o17', content: '|\n       \n      Text.' }),
    ...item(2, { label: "'.inf'" }),
  };
  const { site, out } = await exportedCopy(files);
  expect([site.item('1').translations.en, readFiles(out)]).toMatchObject([
    { label: '0o17', content: ' \nText.\n' },
    files,
  ]);
});

describe('after one edit, the diff is that edit', () => {
  it.each([
    [
      (store) => editItem(store, '3', {}, { content: 'New.' }),
      { [itemPath(3)]: ['-value: "Line one.\\r\\nLine 3."', '+value: New.'] },
    ],
    [(store) => editItem(store, '3', {}, { label: '0o17' }), { [itemPath(3)]: ["-value: 'Item 3'", "+value: '0o17'"] }],
    [(store) => editItem(store, '3', {}, { purpose: 'Why' }), { [itemPath(3)]: ['+purpose:', '+-', '+value: Why'] }],
    [
      (store) => editItem(store, '1', { priority: 10 }),
      { [itemPath(1)]: ['-value: 5', '+value: 10', '-value: 5', '+value: 10'] },
    ],
    [
      (store) => editItem(store, '1', {}, { status: 'ARCHIVED' }, 'fr'),
      { [itemPath(1)]: ['-value: true', '+value: false', '-value: published', '+value: archived'] },
    ],
    [
      (store) => editItem(store, '1', { scope: { tag: ['5', '7'], use_case: ['writing'], language: ['fr'] } }),
      { [itemPath(1)]: ['+-', '+scope_id: language', '+value: fr'] },
    ],
    [
      (store) => editItem(store, '3', { parent: uuid(1) }),
      { [itemPath(3)]: ['+depends:', `+${uuid(1)}: ai_context_item`, '+parent:', '+-', `+entity: ${uuid(1)}`] },
    ],
    [(store) => editSettings(store, { maxTokens: 900 }), { [SETTINGS]: ['-max_tokens: 1500', '+max_tokens: 900'] }],
    [
      (store) => editAgent(store, 'writer', { subscriptions: { use_case: ['writing'], tag: ['7'] } }),
      { [CONSUMERS]: ['+tag:', "+- '7'"] },
    ],
    [
      (store) =>
        commit(store, ({ scopes }) => ({
          scopes: put([
            { ...scopes.get('site_section'), sections: { blog: { label: 'Blog', patterns: ['/blog/*', '/news'] } } },
          ]),
        })),
      { [SECTIONS]: ['-- /blog', '+- /news'] },
    ],
  ])('case %#', async (edit, diff) => {
    const site = await imported(beta5Site());
    await edit(site.store);
    expect((await exportInPlace(site)).diff).toEqual(diff);
    expect([(await site.again()).conflicts, (await exportInPlace(site)).diff]).toEqual([[], {}]);
  });
});

it('needs a target unless one was imported, and gives new items a recipe', async () => {
  const cli = await commandLine();
  await cli.json(
    'import',
    cli.write('catalog.json', {
      format: 1,
      items: [{ uuid: uuid(1), translations: { en: { label: 'One', content: 'Text.' } } }],
      agents: [{ id: 'writer' }],
    }),
  );
  expect(await cli.run('export', 'site')).toMatchObject({ code: 1, stderr: expect.stringContaining('--target') });
  const { written } = await cli.json('export', 'site', '--target', 'beta2');
  expect(written).toEqual(
    expect.arrayContaining([
      SETTINGS,
      AGENTS,
      configPath('ai_context.scope_settings.entity_bundle'),
      newItemPath(1),
      'recipes/scopewise/recipe.yml',
    ]),
  );
  expect(readFiles(join(cli.folder, 'site'))[newItemPath(1)]).toMatch(
    /bundle: default.*format: plain_text.*value: published/s,
  );
});

describe('an export skips and reports', () => {
  it('a file that changed on disk, was deleted there, or that it has never read', async () => {
    const site = await imported(beta4Site());
    await editSettings(site.store, { maxTokens: 900 });
    await editItem(site.store, '3', { priority: 1 });
    await addItem(site.store, 9);
    writeFiles(site.folder, {
      [SETTINGS]: '{ not yaml',
      ...item(3, { label: 'Theirs' }),
      [itemPath(2)]: null,
      [newItemPath(9)]: 'Not ours',
      'notes.txt': 'Mine',
    });
    const { skipped, diff, notices } = await exportInPlace(site);
    expect([skipped, codes({ notices })]).toEqual([
      [SETTINGS, itemPath(2), itemPath(3), newItemPath(9)],
      ['CHANGED_ON_DISK'],
    ]);
    expect(Object.keys(diff)).toEqual([SIDE]);
  });

  it('an object in conflict', async () => {
    const site = await imported(beta4Site());
    await editItem(site.store, '3', { priority: 1 }, { label: 'Ours' });
    await editAgent(site.store, 'writer', { subscriptions: { use_case: ['ours'] } });
    await site.again({
      ...item(3, { priority: 10 }),
      [AGENTS]: agentsFile({ subscriptions: { use_case: ['theirs'] } }),
    });
    const report = await exportInPlace(site);
    expect([Object.keys(report.diff), report.notices]).toMatchObject([
      [SIDE],
      [{ code: 'IN_CONFLICT', message: expect.stringContaining('the agent "writer", the item "Ours"') }],
    ]);
  });

  it('a reference to an item that has no id in Drupal', async () => {
    const site = await imported(beta4Site(), { idMap: readIdMap(`40=${uuid(1)}`) });
    await editAgent(site.store, 'writer', { alwaysInclude: ['40', uuid(3)] });
    const { diff, notices } = await exportInPlace(site);
    expect([diff[AGENTS], notices]).toMatchObject([
      ['-always_include: {  }', '+always_include:', "+- '40'"],
      [{ code: 'REFERENCE_SKIPPED' }],
    ]);
    expect((await readBack(site.folder)).agents.get('writer').alwaysInclude).toEqual([uuid(1), uuid(3)]);
  });

  it('a setting that the release has no place for', async () => {
    const site = await imported({
      ...beta4Site(),
      [SETTINGS]: settingsFile('max_items: 9\nconditional_max_parents: 2\n'),
    });
    await editAgent(site.store, 'writer', { push: false, maxTokens: 500 });
    await editSettings(site.store, { mode: 'BROAD' });
    const { diff, notices } = await exportInPlace(site);
    expect([diff[AGENTS], notices]).toMatchObject([
      ['+max_tokens: 500'],
      [{ message: expect.stringMatching(/beta3.*: mode of the settings, push of the agent "writer"\.$/) }],
    ]);
  });

  it('a path that a link leads out of the folder', async () => {
    const [site, out, elsewhere] = [await imported(beta4Site()), tempFolder(), tempFolder()];
    symlinkSync(elsewhere, join(out, 'recipes'));
    expect([codes(await exportFolder(site.store, out)), readFiles(elsewhere)]).toEqual([['OUTSIDE_FOLDER'], {}]);
  });

  it('a file that is a link out of the folder', async () => {
    const [site, elsewhere] = [await imported(beta4Site()), tempFolder({ 'settings.yml': settingsFile() })];
    symlinkSync(join(elsewhere, 'settings.yml'), join(writeFiles(site.folder, { [SETTINGS]: null }), SETTINGS));
    await editSettings(site.store, { maxTokens: 900 });
    expect([codes(await exportInPlace(site)), readFiles(elsewhere)]).toEqual([
      ['OUTSIDE_FOLDER'],
      { 'settings.yml': settingsFile() },
    ]);
  });
});

it('writes no id as a path', async () => {
  const [site, above] = [
    await imported({ ...beta4Site(), [AGENTS]: agentsFile({ id: 'id: ../../../x' }) }),
    tempFolder(),
  ];
  await exportFolder(site.store, join(above, 'a/b/c'));
  expect(Object.keys(readFiles(above)).sort()).toEqual(
    Object.keys(beta4Site())
      .map((path) => `a/b/c/${path}`)
      .sort(),
  );
});

it("refuses to convert alpha's files in place, which no import could then read", async () => {
  const files = { [configPath('ai_context.ai_context.tone')]: 'id: tone\nlabel: Tone\ncontent: Be brief.\n' };
  const { store, folder } = await imported(files);
  await expect(exportFolder(store, folder, 'beta5')).rejects.toThrow('Export to another folder');
  expect(readFiles(folder)).toEqual(files);
});

it.each([
  ['beta5', []],
  ['beta4', ['arrive with no scope']],
  ['beta3', ['arrive with no scope', 'have no priority']],
])('says what a new item lacks when it arrives in %s', async (target, messages) => {
  const { store } = await imported(item(3));
  const added = {
    ...store.snapshot.catalog.item(uuid(3)),
    id: 9,
    uuid: uuid(9),
    scope: { global: ['global'] },
    priority: 9,
  };
  await addItem(store, 9, added);
  const { notices } = await exportFolder(store, tempFolder(), target);
  expect(notices.filter(({ code }) => code === 'FIELD_NOT_SENT').map(({ message }) => message)).toEqual(
    messages.map((message) => expect.stringMatching(new RegExp(`${message}.*: "Item 3" \\(9\\).$`))),
  );
});
