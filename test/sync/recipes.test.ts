import { describe, expect, it } from 'vitest';
import { catalogOf, codes, imported, importFolder, plan, tempFolder } from './support.ts';
import { beta4Site, configPath, item, role, SETTINGS, uuid } from './synthetic-site.ts';

const VIEW = "'access published ai context'";
const recipe = (actions, input = '{}') => ({
  'recipes/guide/recipe.yml': `input: ${input}\nconfig:\n  actions:\n${actions.map((line) => `    ${line}\n`).join('')}`,
  ...item(1),
});
const shippedRole = (id, permissions = '') => ({
  [`recipes/guide/config/user.role.${id}.yml`]: `id: ${id}\npermissions: [${permissions}]\n`,
});
/** A placeholder for an input. */
const $ = (name) => `\${${name}}`;
const value = (given) => `{ default: { source: value, value: ${given} } }`;
const viewRolesOf = async (files) => (await catalogOf(files)).settings.viewRoles;
const GRANT = `user.role.editor: { grantPermissions: [x, ${VIEW}] }`;

describe('who may view context', () => {
  it("builds on the roles of a site that was read before, and on no earlier recipe's", async () => {
    const { store } = await imported({ ...beta4Site(), ...role('reader') });
    const after = async (...actions) => {
      await importFolder(store, tempFolder({ ...recipe(actions), ...shippedRole('blogger') }), { force: true });
      return store.snapshot.catalog.settings.viewRoles;
    };
    expect(await after(GRANT)).toEqual(['editor', 'reader']);
    expect(await after(`user.role.anonymous: { revokePermission: ${VIEW} }`)).toEqual(['reader']);
    expect(await after(`user.role.reader: { revokePermission: ${VIEW} }`)).toEqual([]);
  });

  it.each([
    [[GRANT], ['editor']],
    [[`'?user.role.editor': { grantPermission: ${VIEW} }`], ['editor']],
    [[`user.role.a: { createIfNotExists: { permissions: [${VIEW}] } }`], ['a']],
    [
      [GRANT, "user.role.a: { 'entity_create:create': { is_admin: true } }"],
      ['a', 'editor'],
    ],
    [[`user.role.a: { setProperties: { permissions: [${VIEW}] } }`], ['a']],
    [[`user.role.a: { set: [permissions, [${VIEW}]], cloneAs: b }`], ['a', 'b']],
    [[`user.role.a: { setMultiple: [[label, A], [permissions, [${VIEW}]]] }`], ['a']],
    [[`user.role.a: { grantPermission: ${VIEW}, revokePermission: ${VIEW} }`], []],
    [[`user.role.*: { grantPermission: ${VIEW} }`], ['anonymous', 'authenticated']],
    [['user.role.editor: { grantPermission: access content }'], null],
  ])('follows the actions %j', async (actions, roles) => {
    expect(await viewRolesOf(recipe(actions))).toEqual(roles);
  });

  it('follows a grant to a role that the recipe ships', async () => {
    expect(await viewRolesOf({ ...recipe([GRANT]), ...shippedRole('editor'), ...shippedRole('guest') })).toEqual([
      'editor',
    ]);
  });

  it('follows a recipe beside an export that has no roles', async () => {
    expect([
      await viewRolesOf({ ...recipe([GRANT]), ...beta4Site() }),
      await viewRolesOf({ ...recipe([]), ...beta4Site(), ...shippedRole('a', VIEW) }),
      await viewRolesOf({ ...recipe([]), ...beta4Site(), ...shippedRole('a') }),
    ]).toEqual([['editor'], ['a'], null]);
  });

  it("goes by an export's roles, and reports the grant that it lacks", async () => {
    const { changes, notices } = await plan({ ...recipe([GRANT]), ...role('editor', false), ...role('boss') });
    expect([changes.settings.viewRoles, notices[0].message]).toEqual([
      ['boss'],
      expect.stringContaining('grantPermissions on user.role.editor was not applied'),
    ]);
  });

  it('is nobody if the only grant cannot be followed', async () => {
    const files = recipe(
      [`user.role.${$('r')}: { grantPermission: ${VIEW} }`],
      '{ r: { default: { source: env, env: PATH } } }',
    );
    const planned = await plan(files);
    expect([planned.changes.settings.viewRoles, codes(planned)]).toEqual([[], ['ACTION_NOT_APPLIED', 'VIEW_ROLES']]);
  });

  it.each(['view ai context items', 'administer ai context'])('includes a role with "%s"', async (permission) => {
    const files = {
      ...beta4Site(),
      [configPath('user.role.a')]: `permissions: [${permission}]\n`,
      ...role('b', false),
    };
    expect(await viewRolesOf(files)).toEqual(['a']);
  });

  it('is everyone on an alpha site', async () => {
    expect(await viewRolesOf({ [SETTINGS]: 'max_contexts: 3\n', ...role('editor', false) })).toBeNull();
  });
});

describe("a recipe's inputs", () => {
  it('are filled into values, labels and the names of roles', async () => {
    const files = {
      ...recipe(
        [
          `ai_context.settings: { simpleConfigUpdate: { max_tokens: '${$('v')}', subcontext_enabled: '${$('off')}', context_prefix: '${$('site')} has ${$('v')} ${$('other')}' } }`,
          `ai_context.agents: { aiContextAgentsUpdate: [{ id: a, excluded_subcontext: ['Item ${$('n')}'] }] }`,
          `ai_context.scope_settings.tag: { setAiContextItemsDefaultScope: ['${$('r')}'] }`,
          `user.role.${$('r')}: { grantPermission: ${VIEW} }`,
        ],
        `{ v: ${value(700)}, off: ${value(false)}, n: ${value(1)}, r: ${value('editor')}, site: { default: { source: config, config: [system.site, name] } } }`,
      ),
      [configPath('system.site')]: 'name: $& Co\n',
    };
    const catalog = await catalogOf(files);
    expect([catalog.settings, catalog.agents.get('a').neverInclude, catalog.item(uuid(1)).scope]).toMatchObject([
      { maxTokens: 700, subcontext: false, prefix: `$& Co has 700 ${$('other')}`, viewRoles: ['editor'] },
      [uuid(1)],
      { tag: ['editor'] },
    ]);
    expect(codes(await plan(files))).toContain('RECIPE_INPUT_DEFAULT');
  });

  const UNKNOWN =
    '{ v: { default: { source: env, env: PATH } }, w: { default: { source: env, env: PATH, fallback: 9 } } }';

  it('never come from our environment: a setting that needs one stays as it is', async () => {
    const update = `{ context_prefix: '${$('v')}', max_tokens: '${$('w')}' }`;
    const { changes, notices } = await plan(
      recipe([`ai_context.settings: { simpleConfigUpdate: ${update} }`], UNKNOWN),
    );
    expect([changes.settings, notices[0].message]).toMatchObject([
      { maxTokens: 9, prefix: expect.stringMatching(/^The organisation/) },
      expect.stringContaining('not applied for context_prefix: the files do not show the value of the input "v"'),
    ]);
  });

  it('stop the import if a never include needs one that is not known', async () => {
    const action = `ai_context.agents: { aiContextAgentsUpdate: [{ id: a, never_include: ['${$('v')}'] }] }`;
    await expect(plan(recipe([action], UNKNOWN))).rejects.toThrow(/recipe.yml:4: .*the input "v"/);
  });
});

it('reports an action on the front page or the languages', async () => {
  expect(codes(await plan(recipe(['system.site: { simpleConfigUpdate: { page.front: /home } }'])))).toEqual([
    'ACTION_NOT_APPLIED',
  ]);
});
