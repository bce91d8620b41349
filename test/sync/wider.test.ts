import { describe, expect, it } from 'vitest';
import { remove } from '../../src/catalog/writes/change-set.ts';
import { readIdMap } from '../../sync/drupal/read/id-map.ts';
import {
  addItem,
  codes,
  commit,
  editAgent,
  editItem,
  exportFolder,
  exportInPlace,
  imported,
  importFolder,
  openStore,
  readBack,
  readFiles,
  statuses,
  tempFolder,
} from './support.ts';
import {
  AGENTS,
  beta4Site,
  beta5Site,
  CONSUMERS,
  consumersFile,
  itemPath,
  newItemPath,
  SIDE,
  uuid,
} from './synthetic-site.ts';

const leftOut = ({ notices }) =>
  notices
    .filter(({ code }) => code === 'LEFT_OUT')
    .map(({ message }) => message)
    .join();

describe('an export does not offer Drupal', () => {
  it("a new child of an item that is restricted here, though Drupal's copy is not", async () => {
    const site = await imported(beta5Site());
    await editItem(site.store, '1', { viewRoles: ['legal'] });
    await addItem(site.store, 8, { parent: uuid(1) });
    const report = await exportInPlace(site);
    expect([report.written, leftOut(report)]).toEqual([[SIDE], expect.stringContaining('(8)')]);
  });

  it('an item without its filters, when it converts to a release whose files hold none', async () => {
    const [site, out] = [await imported(beta5Site()), tempFolder()];
    const report = await exportFolder(site.store, out, 'beta4');
    expect([1, 2, 3].map((n) => itemPath(n) in readFiles(out))).toEqual([true, false, false]);
    expect(leftOut(report)).toMatch(/filter role.*filter site_section/);
    expect((await readBack(out)).itemsById()).toEqual(site.store.snapshot.catalog.itemsById());
  });

  it('an item that it deleted, while a never include names the id that it had', async () => {
    const files = { ...beta5Site(), [CONSUMERS]: consumersFile({ never: ["'3'"] }) };
    const site = await imported(files, { idMap: readIdMap(`3=${uuid(3)}`) });
    await site.again({ [itemPath(3)]: null });
    await editItem(site.store, '3', {}, { status: 'PUBLISHED' });
    const report = await exportInPlace(site);
    expect([report.written, leftOut(report)]).toEqual([[SIDE], expect.stringMatching(/never include.*\(3\)/)]);
  });

  it('agents without a never include that the site has', async () => {
    const recipe = `config:
  actions:
    ai_context.agents:
      aiContextAgentsUpdate:
        - { id: writer, never_include: ['Item 3'] }
`;
    const { [AGENTS]: _, ...files } = beta4Site();
    const site = await imported({ ...files, 'recipes/guide/recipe.yml': recipe });
    await editAgent(site.store, 'writer', { maxTokens: 700 });
    const report = await exportInPlace(site);
    expect([report.written, report.skipped, codes(report)]).toEqual([[SIDE], [AGENTS], ['NEVER_INCLUDE_UNNAMED']]);
    expect((await readBack(site.folder)).agents.get('writer')).toEqual(site.agent());

    await site.again({}, { idMap: readIdMap(`12=${uuid(3)}`) });
    expect((await exportInPlace(site)).diff[AGENTS]).toEqual(expect.arrayContaining(["+- '12'", '+max_tokens: 700']));
  });
});

it('names items by UUID for a site whose agents do, even where their ids are known', async () => {
  const files = { ...beta5Site(), [CONSUMERS]: consumersFile({ never: [uuid(3)] }) };
  const site = await imported(files, { idMap: readIdMap(`1=${uuid(1)},2=${uuid(2)},3=${uuid(3)}`) });
  await addItem(site.store, 8);
  await editAgent(site.store, 'writer', { neverInclude: ['3', '2', '8'] });
  const { diff, written, notices } = await exportInPlace(site);
  expect([diff[CONSUMERS], written, notices]).toEqual([
    [`+- ${uuid(2)}`, `+- ${uuid(8)}`],
    expect.arrayContaining([newItemPath(8)]),
    [],
  ]);
});

describe('an import of an export elsewhere', () => {
  it("does not deliver an item that was deleted here, whose file is Drupal's", async () => {
    const site = await imported(beta4Site());
    await commit(site.store, () => ({ items: remove([3]) }));
    await exportInPlace(site);
    expect(statuses((await readBack(site.folder)).item(uuid(3)))).toEqual(['ARCHIVED']);
  });

  it('reports an item that only the side file holds, when it has changed since the last import', async () => {
    const [site, elsewhere] = [await imported(beta4Site()), await openStore()];
    const relay = async () => {
      await exportInPlace(site);
      return (await importFolder(elsewhere, site.folder)).plan;
    };
    await addItem(site.store, 8, { viewRoles: ['legal', 'editor'] });
    await relay();
    await editItem(site.store, '3', { inclusionMode: 'RANKED' });
    expect(codes(await relay())).toEqual([]);
    await editItem(site.store, '8', { viewRoles: ['legal'] });
    expect((await relay()).notices).toMatchObject([
      { code: 'SIDE_FILE_NOT_APPLIED', message: expect.stringContaining(`${uuid(8)}.viewRoles`) },
    ]);
  });
});
