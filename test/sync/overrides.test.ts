import { describe, expect, it } from 'vitest';
import { drupalSource } from '../../sync/drupal/adapter/drupal-source.ts';
import { readYaml } from '../../sync/drupal/format/yaml/read.ts';
import { folderReader } from '../../sync/drupal/read/folder/folder.ts';
import { readIdMap } from '../../sync/drupal/read/id-map.ts';
import { pull } from '../../sync/run/pull.ts';
import { TESTER } from '../support/author.ts';
import {
  catalogOf,
  codes,
  editAgent,
  editSettings,
  exportFolder,
  exportInPlace,
  imported,
  importFolder,
  openStore,
  plan,
  readBack,
  readFiles,
  tempFolder,
} from './support.ts';
import {
  AGENTS,
  agentsFile,
  beta4Site,
  beta5Site,
  CONSUMERS,
  configPath,
  role,
  SETTINGS,
  SIDE,
  settingsFile,
  uuid,
} from './synthetic-site.ts';

const IDS = { idMap: readIdMap([1, 2, 3].map((n) => `${n}=${uuid(n)}`).join()) };

describe('an override on a live site', () => {
  /** The files as a source that also knows what the site uses in place of some of them. */
  async function overridden(effective) {
    const [store, folder] = [await openStore(), tempFolder(beta4Site())];
    const files = folderReader(folder);
    const read = async (context) => {
      const site = await files.read(context);
      for (const [name, text] of Object.entries(effective)) site.config.get(name).effective = readYaml(text, name);
      return site;
    };
    const { plan } = await pull(store, drupalSource({ ...files, read }, IDS), { author: TESTER });
    return { store, folder, plan };
  }
  const EFFECTIVE = {
    'ai_context.agents': agentsFile({ never: ["'2'"] }, { id: 'id: extra' }),
    'ai_context.settings': settingsFile('', 300),
  };

  it('decides the selection, and is never exported as if it were stored', async () => {
    const site = await overridden(EFFECTIVE);
    const { settings, agents } = site.store.snapshot.catalog;
    expect([settings.maxTokens, agents.get('writer').neverInclude, codes(site.plan)]).toEqual([
      300,
      [uuid(2)],
      ['CONFIG_OVERRIDDEN'],
    ]);
    const report = await exportInPlace(site);
    expect([report.written, codes(report)]).toEqual([[SIDE], []]);
    expect((await readBack(site.folder)).agents.get('writer').neverInclude).toEqual([uuid(2)]);
  });

  it('stays out of the files when an edit or a conversion is exported', async () => {
    const site = await overridden(EFFECTIVE);
    await editAgent(site.store, 'writer', { neverInclude: [uuid(2), uuid(3)] });
    await editSettings(site.store, { maxGlobalItems: 1 });
    const report = await exportInPlace(site);
    expect([report.diff[AGENTS], report.diff[SETTINGS], codes(report)]).toEqual([
      ['-never_include: {  }', '+never_include:', "+- '3'"],
      ['-max_global_items: 3', '+max_global_items: 1'],
      ['EDIT_OVERRIDDEN'],
    ]);
    const out = tempFolder();
    await exportFolder(site.store, out, 'beta5');
    expect(readFiles(out)[CONSUMERS]).not.toMatch(/'2'|extra/);
    expect(readFiles(out)[SETTINGS]).toContain('max_tokens: 1500');
  });

  it('is reported when files that cannot show it are imported', async () => {
    const { store, folder } = await overridden(EFFECTIVE);
    expect(codes((await importFolder(store, folder)).plan)).toContain('OVERRIDE_DROPPED');
  });
});

describe('a config split', () => {
  const split = (id, status, more = `folder: ../config/${id}\n`) => ({
    [configPath(`config_split.config_split.${id}`)]: `id: ${id}\nstatus: ${status}\n${more}`,
  });
  const patch = (folder, name, adding, removing = '{  }') => ({
    [`config/${folder}/config_split.patch.${name}.yml`]: `adding: ${adding}\nremoving: ${removing}\n`,
  });
  const patches = (folder) => ({
    ...patch(folder, 'ai_context.agents', "{ agents: [{ never_include: ['2'], always_include: ['1'] }] }"),
    ...patch(folder, 'ai_context.settings', '{ max_tokens: 300 }', '{ max_tokens: 1500 }'),
    ...patch(folder, 'user.role.editor', '{  }', "{ permissions: ['access published ai context'] }"),
    [`config/${folder}/user.role.helper.yml`]: 'is_admin: true\n',
  });
  const SITE = { ...beta4Site(), ...role('editor') };
  const ALL = [300, ['helper'], [uuid(1)], [uuid(2)]];
  const NEVER_INCLUDES = [1500, ['editor'], [], [uuid(2)]];
  const NOTHING = [1500, ['editor'], [], []];

  it.each([
    ['that is on', { ...split('prod', true), ...patches('prod') }, ALL, 'SPLIT_APPLIED'],
    [
      'in a collection',
      { ...split('eu', true, 'storage: collection\n'), ...patches('sync/split/eu') },
      ALL,
      'SPLIT_APPLIED',
    ],
    ['that is off in its file', { ...split('prod', false), ...patches('prod') }, NEVER_INCLUDES, 'SPLIT_NOT_APPLIED'],
    ['without its file', patches('prod'), NEVER_INCLUDES, 'SPLIT_NOT_APPLIED'],
    ['for development', { ...split('dev', true), ...patches('dev') }, NOTHING, 'SPLIT_NOT_APPLIED'],
    ['that has only a role', { 'config/local/user.role.helper.yml': 'is_admin: true\n' }, NOTHING, 'SPLIT_NOT_APPLIED'],
    ['elsewhere', split('prod', true, 'partial_list: [ai_context.agents]\n'), NOTHING, 'SPLIT_NOT_APPLIED'],
  ])('%s', async (_name, files, expected, code) => {
    const { changes, notices } = await plan({ ...SITE, ...files }, IDS);
    const { alwaysInclude, neverInclude } = changes.agents.get('writer');
    expect([changes.settings.maxTokens, changes.settings.viewRoles, alwaysInclude, neverInclude]).toEqual(expected);
    expect(codes({ notices })).toContain(code);
  });

  it('has its own copy of an object taken only if it is on', async () => {
    const copy = { ...SITE, 'config/prod/ai_context.settings.yml': settingsFile('', 300) };
    const budgets = [true, false].map(
      async (status) => (await catalogOf({ ...copy, ...split('prod', status) })).settings.maxTokens,
    );
    expect(await Promise.all(budgets)).toEqual([300, 1500]);
  });

  it.each([
    ['by its id', "{ agents: [{ id: second, never_include: ['3'] }] }", '{  }', [uuid(1), uuid(3)]],
    [
      'by a hash of its place',
      "{ agents: { config_split_sequence_jsid513rko4b1jvl: { never_include: ['3'] } } }",
      '{  }',
      [uuid(1), uuid(3)],
    ],
    [
      'by its place',
      "{ agents: { 1: { never_include: ['3'] } } }",
      "{ agents: { 1: { never_include: ['1'] } } }",
      [uuid(3)],
    ],
  ])('finds a row %s', async (_name, adding, removing, neverInclude) => {
    const rows = { [AGENTS]: agentsFile({}, { id: 'id: second', never: ["'1'"] }) };
    const files = { ...SITE, ...rows, ...split('prod', true), ...patch('prod', 'ai_context.agents', adding, removing) };
    const { agents } = await catalogOf(files, IDS);
    expect(['writer', 'second'].map((id) => agents.get(id).neverInclude)).toEqual([[], neverInclude]);
  });

  it('is refused if its patch cannot be read', async () => {
    const files = {
      ...SITE,
      ...split('prod', true),
      'config/prod/config_split.patch.ai_context.agents.yml': 'agents: []\n',
    };
    await expect(plan(files)).rejects.toThrow(/patch.ai_context.agents.yml:1: Expected the keys "adding"/);
  });

  it('is not exported into the files under it, and is followed when it changes after an export', async () => {
    const site = await imported({ ...SITE, ...split('prod', true), ...patches('prod') }, IDS);
    await editAgent(site.store, 'writer', { maxTokens: 50 });
    const { diff } = await exportInPlace(site);
    expect([diff[AGENTS], diff[SETTINGS], JSON.parse(readFiles(site.folder)[SIDE]).changes]).toEqual([
      ['+max_tokens: 50'],
      undefined,
      [],
    ]);
    await site.again(patch('prod', 'ai_context.agents', "{ agents: [{ never_include: ['3'] }] }"));
    expect(site.agent()).toMatchObject({ maxTokens: 50, alwaysInclude: [], neverInclude: [uuid(3)] });
  });
});

describe("a consumer's push", () => {
  const TYPE = configPath('ai_context.consumer_type_settings.automator');
  const files = {
    ...beta5Site(),
    [CONSUMERS]: `consumers:\n${["'agent:writer'", "'translate:default'", "'automator:a'\n    push_enabled: true"].map((row) => `  -\n    consumer_id: ${row}\n`).join('')}`,
    [TYPE]: 'enabled: false\n',
  };
  const pushes = (site) => ['writer', 'translate:default', 'automator:a'].map((id) => site.agent(id).push);

  it('is off by default for all but agents, and for a type that is off', async () => {
    const site = await imported(files);
    expect(pushes(site)).toEqual([true, false, false]);
    const out = tempFolder();
    await exportFolder(site.store, out);
    expect(readFiles(out)).toEqual(files);
  });

  it("is exported as edited, and follows its type's switch afterwards", async () => {
    const site = await imported(files);
    await editAgent(site.store, 'translate:default', { push: true });
    expect((await exportInPlace(site)).diff).toEqual({ [CONSUMERS]: ['+push_enabled: true'] });
    await site.again({ [TYPE]: 'enabled: true\n' });
    expect(pushes(site)).toEqual([true, true, true]);
  });
});
