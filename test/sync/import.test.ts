import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { planFolderImport } from '../../sync/drupal/read/folder/import-folder.ts';
import { readIdMap } from '../../sync/drupal/read/id-map.ts';
import { commandLine } from '../support/cli.ts';
import { catalogOf, codes, imported, plan, tempFolder, writeFiles } from './support.ts';
import {
  AGENTS,
  agentsFile,
  beta4Site,
  beta5Site,
  CONSUMERS,
  configPath,
  item,
  itemFile,
  itemPath,
  role,
  SETTINGS,
  settingsFile,
  uuid,
} from './synthetic-site.ts';

describe('the command', () => {
  it('previews, imports, and then changes nothing', async () => {
    const cli = await commandLine();
    const site = tempFolder(beta5Site());
    const preview = await cli.json('import', site, '--dry-run');
    expect(preview.impact.requests[0].changes).toMatchObject([{ kind: 'ENTERS', label: 'Item 1' }]);
    expect(await cli.json('import', site)).toMatchObject({ items: { created: 3 }, agents: { created: 1 } });
    expect((await cli.run('import', site)).stdout).toContain('0 created, 0 updated, 3 unchanged');
    expect((await cli.json('select', '--agent', 'writer')).text).toContain('label: Item 1');
  });

  it('names the path, line and cause of a bad file, and stores nothing', async () => {
    const cli = await commandLine();
    const site = tempFolder({ ...beta4Site(), ...item(3, { priority: 'high' }) });
    const { code, stderr } = await cli.run('import', site);
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining(`${join(site, itemPath(3))}:21: default.priority[0].value: `),
    ]);
    expect(await cli.json('export', 'all.json')).toMatchObject({ items: 0, agents: 0 });
  });

  it('lints a folder with no database', async () => {
    const cli = await commandLine({ DATABASE_URL: 'file:/no/such/folder/x.db' });
    const { stdout } = await cli.run('lint', tempFolder({ ...beta4Site(), ...item(3, { scope: 'lost' }) }), '--json');
    expect(JSON.parse(stdout).findings).toContainEqual(
      expect.objectContaining({ item: 3, code: expect.stringContaining('SCOPE') }),
    );
  });
});

describe('releases', () => {
  it.each([
    ['early', 'max_context_items: 7\n', 'MINIMAL', 7],
    ['beta3', 'max_items: 10\nconditional_max_parents: 2\n', 'MINIMAL', 10],
    ['beta4', '', 'MINIMAL', null],
    ['beta5', 'selection_mode: broad\n', 'BROAD', null],
  ])('%s is recognised', async (release, more, mode, maxItems) => {
    const { stateUpdate, changes } = await plan({ [SETTINGS]: settingsFile(more) });
    expect([stateUpdate.setup.release, changes.settings]).toMatchObject([
      release,
      { mode, maxItems, maxTokens: 1500, prefix: 'Follow this guidance.' },
    ]);
  });

  it('beta5 has scope rows, and consumers in a list or a map', async () => {
    const consumers = `consumers:
  agent__a: { consumer_id: 'agent:a.b', push_enabled: false, selection_mode: inherit, max_tokens: 300 }
  'translate:default': { selection_mode: broad, always_include: [${uuid(1).toUpperCase()}] }\n`;
    const catalog = await catalogOf({ ...beta5Site(), [CONSUMERS]: consumers });
    expect(catalog.item(uuid(1)).scope).toEqual({ use_case: ['writing'], tag: ['7', '5'] });
    expect([...catalog.agents.values()]).toMatchObject([
      { id: 'a.b', push: false, mode: null, maxTokens: 300 },
      { id: 'translate:default', mode: 'BROAD', alwaysInclude: [uuid(1)] },
    ]);
    expect(catalog.scopes.get('site_section').sections).toEqual({
      blog: { label: 'Blog', patterns: ['/blog', '/blog/*'] },
    });
  });

  it("old scope names, other modules' scopes and scopes that cannot rank", async () => {
    const subscriptions = { entity_bundle: ["'node:page'"], region: ['eu'], target_entity: ["'node:1'"] };
    const files = {
      [AGENTS]: agentsFile({ subscriptions, more: '    selection_mode: match_all\n' }),
      [configPath('ai_context.scope_settings.roles')]: 'enabled: false\n',
      ...item(1, { scope: { brand: 'x' } }),
    };
    const catalog = await catalogOf(files);
    expect(catalog.agents.get('writer')).toMatchObject({
      mode: 'BROAD',
      subscriptions: { entity_type: ['node:page'], region: ['eu'] },
    });
    expect(['entity_type', 'region', 'brand', 'role'].map((id) => catalog.scopes.get(id))).toMatchObject([
      { subscribable: true },
      { filter: true, subscribable: true },
      { filter: true, subscribable: false },
      { enabled: false },
    ]);
    expect(codes(await plan(files))).toEqual(['CUSTOM_SCOPE', 'NOT_CARRIED_OVER', 'POST_UPDATE_AVAILABLE']);
  });

  it('alpha has items, pools and a global context in config', async () => {
    const catalog = await catalogOf({
      [SETTINGS]: 'max_contexts: 3\nmax_tokens: 900\n',
      [configPath('ai_context.ai_context.tone')]:
        `uuid: ${uuid(1)}\nid: tone\nlabel: Tone\ncontent: Be kind.\nstatus: true\ntags: [4]\n`,
      [configPath('ai_context.ai_context.old')]: `uuid: ${uuid(2)}\nid: old\nlabel: Old\nstatus: false\n`,
      [configPath('ai_context.global_context')]: 'content: For all.\n',
      [configPath('ai_context.agent_pools')]: 'agents:\n  - { id: writer, contexts: [tone], always_include: [old] }\n',
    });
    expect(catalog.itemsById()).toMatchObject([
      { scope: { tag: ['4'], agent_pool: ['writer'] } },
      { translations: { en: { status: 'DRAFT' } } },
      { scope: { global: ['global'] }, translations: { en: { content: 'For all.' } } },
    ]);
    expect(catalog.agents.get('writer')).toMatchObject({
      subscriptions: { agent_pool: ['writer'] },
      alwaysInclude: [uuid(2)],
    });
    expect(catalog.settings.maxItems).toBeNull();
  });
});

describe('a folder', () => {
  it("gives core's languages, front page and roles, and opens no other config", async () => {
    const { settings, agents } = await catalogOf({
      ...beta4Site(),
      ...role('editor'),
      ...role('anonymous', false),
      [configPath('user.role.boss')]: 'is_admin: true\n',
      [configPath('system.site')]: 'default_langcode: fr\npage:\n  front: /home\n',
      ...Object.fromEntries(
        ['fr', 'pt-br', 'und'].map((code) => [configPath(`language.entity.${code}`), `id: ${code}\n`]),
      ),
      [configPath('language.negotiation')]:
        "url:\n  prefixes: { fr: '', pt-br: br }\n  domains: { fr: 'https://example.fr/' }\n",
      [configPath('ai_agents.ai_agent.writer')]: 'label: The writer\n',
      [configPath('language/fr/ai_context.settings')]: 'max_tokens: 1\n',
      [configPath('key.key.secret')]: '{ not yaml',
      'web/modules/ai_context/ai_context.info.yml': 'name: x\n',
      'web/modules/ai_context/config/install/ai_context.settings.yml': 'max_tokens: 2\n',
      'recipes/other/recipe.yml': 'a: !php/const X\n',
      'vendor/x/ai_context.settings.yml': 'max_tokens: 3\n',
    });
    expect(settings).toMatchObject({
      defaultLanguage: 'fr',
      languages: ['fr', 'pt-br'],
      frontPage: '/home',
      viewRoles: ['boss', 'editor'],
      maxTokens: 1500,
    });
    expect([settings.languagePrefixes, settings.languageDomains, agents.get('writer').label]).toEqual([
      { 'pt-br': 'br' },
      { fr: 'example.fr' },
      'The writer',
    ]);
  });

  it('is read through links, even ones that go round', async () => {
    const folder = tempFolder();
    symlinkSync(tempFolder(beta4Site()), join(folder, 'site'));
    symlinkSync(folder, join(folder, 'again'));
    expect((await planFolderImport(folder)).changes.items.size).toBe(3);
  });

  const recipe = `config:
  actions:
    ai_context.settings:
      simpleConfigUpdate: { max_tokens: 700, provider_config.model: x }
      somethingElse: 1
    ai_context.scope_settings.use_case:
      setAiContextItemsDefaultScope: [writing]
    ai_context.agents:
      aiContextAgentsUpdate:
        agents:
          - { id: editor, always_include: ['  ITEM   1'], excluded_subcontext: [Item 2, Gone] }\n`;

  it("applies a recipe's actions", async () => {
    const files = {
      'recipes/guide/recipe.yml': recipe,
      ...item(1, { scope: 'lost' }),
      ...item(2),
      ...item(3, { scope: { tag: 'x' } }),
    };
    const catalog = await catalogOf(files);
    expect(catalog.settings.maxTokens).toBe(700);
    expect(catalog.agents.get('editor')).toMatchObject({
      alwaysInclude: [uuid(1)],
      neverInclude: [uuid(2), 'label:gone'],
    });
    expect(catalog.itemsById().map(({ scope, scopeUnknown }) => [scope, scopeUnknown])).toEqual([
      [{ use_case: ['writing'] }, false],
      [{ use_case: ['writing'] }, false],
      [{ tag: ['x'] }, false],
    ]);
    expect(codes(await plan(files))).toEqual(['ACTION_NOT_APPLIED', 'UNRESOLVED_REFERENCE']);
  });

  it('takes a config export over a recipe', async () => {
    const { settings, agents } = await catalogOf({ ...beta4Site(), 'recipes/guide/recipe.yml': recipe });
    expect([settings.maxTokens, [...agents.keys()]]).toEqual([1500, ['writer']]);
  });

  it('keeps a never include by label when its item is renamed, and binds one whose item comes later', async () => {
    const site = await imported({ 'recipes/guide/recipe.yml': recipe, ...item(1), ...item(2) });
    await site.again({ ...item(2, { label: 'Renamed' }), ...item(4, { label: 'Gone' }) });
    expect(site.agent('editor').neverInclude).toEqual([uuid(2), uuid(4)]);
  });

  it('refuses a never include whose label two items have', async () => {
    await expect(
      plan({ 'recipes/guide/recipe.yml': recipe, ...item(2), ...item(3, { label: 'item 2' }) }),
    ).rejects.toThrow('several items have that label');
  });
});

describe("Drupal's ids", () => {
  it("are never taken for the catalog's, and bind when a map comes", async () => {
    const site = await imported({ ...beta4Site(), [AGENTS]: agentsFile({ always: ["'2'"] }) });
    expect([site.agent().alwaysInclude, codes(site.plan)]).toEqual([['drupal:2'], ['UNRESOLVED_REFERENCE']]);
    await site.again({}, { idMap: readIdMap(`2=${uuid(3)}`) });
    expect([codes(await site.again()), site.agent().alwaysInclude]).toEqual([[], [uuid(3)]]);
  });

  it('stop the import if a never include could be one of the items', async () => {
    const files = { ...beta4Site(), [AGENTS]: agentsFile({ never: ["'20'"] }) };
    await expect(plan(files)).rejects.toThrow(/"writer" must never include Drupal's item 20.*--id-map/s);
    const catalog = await catalogOf(files, { idMap: readIdMap(`20=${uuid(3)}`) });
    expect([catalog.agents.get('writer').neverInclude, catalog.item(uuid(3)).id]).toEqual([[uuid(3)], 20]);
    expect((await catalogOf(files, { idMap: readIdMap('20=null') })).agents.get('writer').neverInclude).toEqual([
      'drupal:20',
    ]);
  });

  it('stop a later import that brings such items', async () => {
    const site = await imported({ [AGENTS]: agentsFile({ never: ["'20'"] }) });
    await expect(site.again(item(1))).rejects.toThrow('must never include');
  });

  it.each([
    ['ids.json', `{"2": "${uuid(3)}", "7": null}`],
    ['ids.yml', `2: ${uuid(3)}\n'7':\n`],
    ['ids.csv', `\ufeffid;uuid\r\n"2";"${uuid(3).toUpperCase()}"\r\n\r\n7;NULL\r\n`],
    ['wide.csv', `uuid,,id,label\n${uuid(3)},,2.0,Brand voice\nnull,,7,\n`],
    ['ids.txt', `2\t${uuid(3)}\n7\tnull\n`],
  ])('are read from %s', (name, text) => {
    expect([...readIdMap(join(tempFolder({ [name]: text }), name))]).toEqual([
      ['drupal:2', uuid(3)],
      ['drupal:7', null],
    ]);
  });

  it('are refused if they contradict each other', () => {
    expect(() => readIdMap(`2=${uuid(3)},4=${uuid(3)}`)).toThrow('given twice');
    expect(() => readIdMap('2=nope')).toThrow('--id-map:1: Expected one id, and one UUID');
  });
});

it('imports an item without a moderation state as a draft, and says so', async () => {
  const site = await imported({ [itemPath(1)]: itemFile(1).replace(/ {2}moderation_state:\n.*\n.*\n/, '') });
  expect([site.item('1').translations.en.status, codes(site.plan)]).toEqual(['DRAFT', ['IMPORTED_AS_DRAFT']]);
});

it('replaces the example, even with files exported from it', async () => {
  const cli = await commandLine();
  const server = await cli.serve('--example');
  const { items } = await cli.json('export', 'example.json');
  await cli.json('export', 'site', '--target', 'beta5');
  writeFiles(cli.folder, { 'site/notes.txt': '' });
  expect(await cli.json('import', 'site')).toMatchObject({ replacedExample: true, items: { created: items } });
  server.child.kill();
});
