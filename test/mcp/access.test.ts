import { expect, test } from 'vitest';
import { item, words } from '../support/catalogs.ts';
import { serve } from '../support/server.ts';
import { idsOf, overHttp } from './support.ts';

const follows = (parent, fields = {}) => ({ parent, inheritScope: true, ...fields });
const onBlog = { scope: { site_section: ['custom:/blog/*'] } };

const CATALOG = {
  settings: { languages: ['en', 'fr'] },
  agents: [{ id: 'a', mode: 'MINIMAL', neverInclude: [5] }, { id: 'b' }],
  items: [
    item(1, 'Global', { scope: { global: ['global'] } }),
    {
      id: 2,
      translations: {
        en: { label: 'Plain', content: 'Plain.' },
        fr: { label: 'SECRET brouillon', content: 'SECRET', published: false },
      },
    },
    { id: 3, translations: { en: { label: 'SECRET draft', published: false } } },
    item(4, 'SECRET of staff', { viewRoles: ['staff'] }),
    item(5, 'SECRET never'),
    item(6, 'SECRET by role', { scope: { role: ['staff'] } }),
    item(7, 'SECRET scope lost', { scopeUnknown: true }),
    ...[3, 4, 5, 6, 7].map((parent) => item(parent + 10, 'SECRET child', follows(parent))),
    item(18, 'SECRET sibling', follows(1, { subcontextType: 'CONDITIONAL', viewRoles: ['staff'] })),
    item(20, 'Blog', onBlog),
    item(21, 'Blog, required', follows(20)),
    item(22, 'Blog, optional', follows(20, { subcontextType: 'CONDITIONAL' })),
    item(23, 'Not on the blog', { exclude: onBlog.scope }),
  ],
};
const HIDDEN = [3, 4, 5, 6, 7, 13, 14, 15, 16, 17, 18];
const EVERY_ID = CATALOG.items.map(({ id }) => id);

async function asAgent(file, key = {}) {
  const server = await serve(file);
  return overHttp(`${server.url}/mcp`, (await server.withKey({ agents: ['a'], ...key })).secret);
}

const sorted = (result) => idsOf(result).sort((a, b) => a - b);

test('list and load keep to the same items, and a child to where its parent is', async () => {
  const mcp = await asAgent(CATALOG);
  for (const [situation, available] of [
    [{}, [1, 2, 20, 21, 22, 23]],
    [{ path: '/blog/spring' }, [1, 2, 20, 21, 22]],
    [{ path: '/shop', language: 'fr' }, [1, 2, 23]],
  ]) {
    const [listed, loaded] = [await mcp.list(situation), await mcp.load({ ...situation, ids: EVERY_ID })];
    expect(sorted(listed)).toEqual(available);
    expect(sorted(loaded)).toEqual(available);
    expect(loaded.notLoaded.map(({ id }) => id)).toEqual(EVERY_ID.filter((id) => !available.includes(id)));
    expect(JSON.stringify([listed, loaded])).not.toContain('SECRET');
  }
  expect((await mcp.list({ search: 'secret' })).items).toEqual([]);
});

test('load gives what is asked for and its required children, and nothing else', async () => {
  const mcp = await asAgent(CATALOG);
  expect(idsOf(await mcp.load({ ids: [20, '20'] }))).toEqual([20, 21]);
  expect(idsOf(await mcp.load({ ids: [22] }))).toEqual([22]);
  expect(await mcp.load({ ids: [22], path: '/shop' })).toMatchObject({ text: '', items: [] });
});

test('no tool tells a hidden item from one that does not exist', async () => {
  const mcp = await asAgent(CATALOG);
  const answers = async (id) =>
    JSON.stringify([
      await mcp.raw('load_context_items', { ids: [id] }),
      await mcp.raw('explain_context_item', { id }),
      await mcp.raw('get_relevant_context', { conditional: [id], task: 'secret sibling' }),
    ]).replaceAll(new RegExp(`(?<=id\\\\?":)${id}\\b`, 'g'), 'ID');
  const unknown = await answers(999);
  for (const id of HIDDEN) expect(await answers(id)).toBe(unknown);
});

test('no argument widens a request, even for a key with every grant', async () => {
  const mcp = await asAgent(CATALOG, { roles: ['anonymous', 'staff'], grants: ['ALWAYS_INCLUDE', 'SUBSCRIPTIONS'] });
  const widening = {
    agent: 'b',
    roles: ['staff'],
    alwaysInclude: [6],
    mode: 'BROAD',
    subscriptions: [],
    maxTokens: 1201,
  };
  const needed = { load_context_items: { ids: [4] }, explain_context_item: { id: 1 } };
  for (const { name } of mcp.tools) {
    for (const [field, value] of Object.entries(widening))
      expect(await mcp.error(name, { ...needed[name], [field]: value })).toContain(field);
  }
  const asRole = { attributes: [{ scope: 'role', values: ['staff'] }] };
  expect(await mcp.error('list_context_items', asRole)).toMatch(/not a custom filter/);
});

test("a key's roles open what they may view, and settings.viewRoles shuts the rest out", async () => {
  expect(sorted(await (await asAgent(CATALOG, { roles: ['staff'] })).list())).toEqual([
    1, 2, 4, 6, 14, 16, 18, 20, 21, 22, 23,
  ]);
  const shutOut = await asAgent({ ...CATALOG, settings: { viewRoles: ['staff'] } });
  expect((await shutOut.list()).items).toEqual([]);
  expect((await shutOut.load({ ids: EVERY_ID })).text).toBe('');
  expect((await shutOut.get()).warnings).toMatchObject([{ code: 'NO_ACCESS' }]);
});

test('load keeps to the budget, and says what did not fit', async () => {
  const mcp = await asAgent({
    agents: [{ id: 'a', maxTokens: 150 }],
    items: [1, 2, 3].map((id) => item(id, `Item ${id}`, { priority: 10 - id }, words(80))),
  });
  const loaded = await mcp.load({ ids: [3, 2, 1] });
  expect(loaded.tokens).toBeLessThanOrEqual(150);
  expect(loaded.items).toMatchObject([
    { id: 1, shortened: false },
    { id: 2, shortened: true },
  ]);
  expect(loaded.notLoaded).toEqual([{ id: 3, message: expect.stringMatching(/^Needs \d+ tokens; the budget of 150/) }]);
  expect((await mcp.load({ ids: [3], maxTokens: 50 })).tokens).toBeLessThanOrEqual(50);
});

test('list comes in pages that fit the budget, and that together have each item once', async () => {
  const ids = Array.from({ length: 40 }, (_, index) => index + 1);
  const tooLong = { id: 41, translations: { en: { label: 'Long', purpose: words(200) } } };
  const mcp = await asAgent({
    agents: [{ id: 'a', maxTokens: 100 }],
    items: [...ids.map((id) => item(id, 'Item')), tooLong],
  });
  const pages = [await mcp.list()];
  while (pages.at(-1).nextOffset !== null) pages.push(await mcp.list({ offset: pages.at(-1).nextOffset }));
  for (const page of pages) expect(page.items.length).toBeLessThan(10);
  expect(pages.flatMap(idsOf).sort((a, b) => a - b)).toEqual(ids);
});
