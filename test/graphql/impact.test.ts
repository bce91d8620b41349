import { expect, test } from 'vitest';
import { item } from '../support/catalogs.ts';
import { commandLine } from '../support/cli.ts';
import { serve } from '../support/server.ts';

const IMPACT = `query ($edits: [EditInput!]) { impact(edits: $edits) {
  itemsLeftOut requests { request summary changes { kind itemId } } } }`;

const BASE = {
  settings: { languages: ['en', 'fr'], mode: 'MINIMAL' },
  scopes: {
    site_section: { sections: { shop: { patterns: ['/shop/*'] }, legal: { patterns: ['/terms'] } } },
    region: { filter: true, guarantees: true },
  },
  agents: [{ id: 'bot', subscriptions: { tag: ['a'] } }],
};
const guaranteed = (scope, fields = {}) => ({ inclusionMode: 'GUARANTEED_WHEN_RELEVANT', scope, ...fields });
const SHOP = guaranteed({ site_section: ['shop'] });
const NOT_LEGAL = { scope: { tag: ['a'] }, exclude: { site_section: ['legal'] } };
const linesOf = (requests) =>
  requests.map(({ summary, changes }) => `${summary}: ${changes.map((c) => `${c.kind} ${c.itemId ?? c.id}`).join()}`);

test.each([
  [guaranteed({ site_section: ['custom:/shop/*'] }), 'on /shop/example'],
  [
    guaranteed({ site_section: ['custom:/a', 'shop'] }, { exclude: { site_section: ['custom:/a'] } }),
    'on /shop/example',
  ],
  [guaranteed({ entity_type: ['node:_all'], taxonomy: ['7'] }), 'for node:example, with term 7'],
  [{ scope: { entity_item: ['media:5'], entity_type: ['node:page', 'media:image'] } }, 'for media:image 5'],
  [guaranteed({ region: ['eu'], language: ['de'] }), 'with region eu'],
  [guaranteed({ region: ['eu'], role: ['editor'] }, { viewRoles: ['staff'] }), 'with region eu, as staff and editor'],
  [{ scope: { tag: ['a'] }, exclude: { role: ['anonymous'] } }, 'as authenticated'],
])('archiving %j shows in a request that fits it', async (fields, summary) => {
  const api = await serve({ ...BASE, items: [item(1, 'A', fields)] });
  const { impact } = await api.data(IMPACT, { edits: [{ unpublishItem: await api.item(1) }] });
  expect(impact).toMatchObject({
    itemsLeftOut: 0,
    requests: [{ summary, changes: [{ kind: 'LEAVES', itemId: '1' }] }],
  });
  expect(await api.delivered(JSON.parse(impact.requests[0].request))).toEqual([1]);
});

test("a child is asked for on its parent's page, and a translation in its language", async () => {
  const child = { parent: 1, inheritScope: true, subcontextType: 'CONDITIONAL', viewRoles: ['staff'] };
  const api = await serve({ ...BASE, items: [item(1, 'Parent', SHOP), item(2, 'Child', child)] });
  const lines = async (edit) => linesOf((await api.data(IMPACT, { edits: [edit] })).impact.requests);
  expect(await lines({ unpublishItem: await api.item(2) })).toEqual([
    'on /shop/example, as staff, choosing item 2: LEAVES 2',
  ]);
  expect(await lines({ unpublishItem: await api.item(1) })).toContain(
    'on /shop/example, as staff, choosing item 2: LEAVES 1,LEAVES 2',
  );
  const translations = [{ language: 'fr', label: 'Mère', content: 'Texte.' }];
  expect(await lines({ updateItem: { ...(await api.item(1)), translations } })).toContain(
    'on /shop/example: REWORDED 1',
  );
});

const sections = (changed) => ({
  scopes: { site_section: { sections: { ...BASE.scopes.site_section.sections, ...changed } } },
});

test.each([
  [
    'a moved section',
    NOT_LEGAL,
    sections({ legal: { patterns: ['/law'] } }),
    ['on /terms: ENTERS 1', 'on /law: LEAVES 1'],
  ],
  ['a further pattern', SHOP, sections({ shop: { patterns: ['/shop/*', '/sale'] } }), ['on /sale: ENTERS 1']],
  [
    'a lifted exclusion',
    NOT_LEGAL,
    { items: [item(1, 'A', { ...NOT_LEGAL, exclude: { site_section: [] } })] },
    ['on /terms: ENTERS 1'],
  ],
  [
    'a lifted limit to a section',
    { scope: { tag: ['a'], site_section: ['shop'] } },
    { items: [item(1, 'A', { scope: { tag: ['a'], site_section: [] } })] },
    ['on /example: ENTERS 1'],
  ],
  [
    'a further view role',
    { scope: { tag: ['a'] }, viewRoles: ['staff'] },
    { items: [item(1, 'A', { scope: { tag: ['a'] }, viewRoles: ['staff', 'partner'] })] },
    ['as partner: ENTERS 1'],
  ],
  [
    'a scope that is switched off',
    { scope: { tag: ['a'], region: ['eu'] } },
    { scopes: { region: { ...BASE.scopes.region, enabled: false } } },
    ['with no region: ENTERS 1'],
  ],
  ['never include', SHOP, { agents: [{ ...BASE.agents[0], neverInclude: [1] }] }, ['on /shop/example: LEAVES 1']],
])('a dry run shows %s where it applies', async (_, fields, change, expected) => {
  const cli = await commandLine();
  await cli.json('import', cli.write('a.json', { ...BASE, items: [item(1, 'A', fields)] }));
  const { impact } = await cli.json('import', cli.write('b.json', change), '--dry-run', '--allow-widening');
  expect(linesOf(impact.requests)).toEqual(expected);
});

test('a large change shares equal requests, and says when it is too large to ask them all', async () => {
  const cli = await commandLine();
  const dryRun = (fieldsOf) => {
    const items = Array.from({ length: 3_000 }, (_, n) => item(n + 1, 'A', fieldsOf(n)));
    return cli.run('import', cli.write('a.json', { ...BASE, items }), '--dry-run');
  };
  const shared = (await dryRun(() => SHOP)).stdout;
  expect(shared.match(/agent bot .*:/g)).toEqual(['agent bot (en) on /shop/example:']);
  expect(shared).not.toContain('Incomplete');
  const distinct = (await dryRun((n) => ({ scope: { entity_item: [`node:${n}`] } }))).stdout;
  expect(distinct).toContain('Incomplete: the change is too large to ask the requests that fit 2,800 further items.');
});

test('the outlook and lint agree with select about an item that excludes what it includes', async () => {
  const contradictory = (scope) =>
    guaranteed({ ...scope, entity_type: ['node:article'] }, { exclude: { entity_type: ['node:_all'] } });
  const api = await serve({
    ...BASE,
    items: [item(1, 'A', contradictory({})), item(2, 'B', contradictory({ tag: ['a'] }))],
  });
  expect(await api.delivered({ agent: 'bot', entity: { type: 'node', bundle: 'article' } })).toEqual([]);
  expect(await api.delivered({ agent: 'bot' })).toEqual([2]);
  const { one, two, lint } = await api.data(`{ one: item(id: 1) { outlook { agents { reason } } }
    two: item(id: 2) { outlook { sentence agents { reason } } } lint { nodes { code item { id } } } }`);
  expect([one.outlook.agents, two.outlook.agents]).toEqual([[], [{ reason: 'SUBSCRIPTION_MATCH' }]]);
  expect(two.outlook.sentence).toContain('No request can match its Entity types');
  expect(lint.nodes).toEqual([{ code: 'UNREACHABLE_ITEM', item: { id: '1' } }]);
});
