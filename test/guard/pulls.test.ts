import { expect, test } from 'vitest';
import { checkSchema } from '../../src/catalog/check.ts';
import { put } from '../../src/catalog/writes/change-set.ts';
import { resolveConflicts } from '../../sync/jobs/resolve.ts';
import { TESTER } from '../support/author.ts';
import { serve } from '../support/server.ts';
import { codes, commit, editItem, imported, importFolder, statuses, tempFolder, writeFiles } from '../sync/support.ts';
import { beta5Site, configPath, item, itemPath, SECTIONS } from '../sync/synthetic-site.ts';
import { change, deliveredBy, editOf, values } from './support.ts';

const paths = ({ conflicts }) => conflicts.map(({ reason, path }) => `${reason} ${path.join('.')}`);
const sections = (...patterns) => ({
  [SECTIONS]: `enabled: true\nsections:${patterns.length > 0 ? `\n  - { id: blog, label: Blog, patterns: ${JSON.stringify(patterns)} }` : ' {  }'}\n`,
});
const accept = (site, plan) =>
  resolveConflicts(site.store, { author: TESTER, prefer: 'SOURCE', only: plan.conflicts.map(({ id }) => id) });

async function served(files) {
  const [api, folder] = [await serve(), tempFolder(files)];
  const pull = (changed = {}) => importFolder(api.store, writeFiles(folder, changed));
  await pull();
  return { ...api, pull };
}

test('publishing a drafted tag keeps the role and the text that Drupal added meanwhile', async () => {
  const api = await served(item(1, { scope: { use_case: 'writing' } }));
  await change(api, 'updateItem', 1, {
    fields: { scope: [...values('use_case', 'writing'), ...values('tag', 'new')] },
    translations: [{ language: 'en', description: 'A note.' }],
  });
  await api.pull(item(1, { scope: { use_case: 'writing', role: 'staff' }, content: 'Confidential.' }));
  expect((await api.data('{ item(id: 1) { draft { edits conflicts } } }')).item.draft).toEqual({
    edits: ['scope.tag', 'translations.en.description'],
    conflicts: [],
  });
  await change(api, 'publishItem', 1);
  expect(api.store.snapshot.catalog.item('1')).toMatchObject({
    scope: { use_case: ['writing'], tag: ['new'], role: ['staff'] },
    translations: { en: { content: 'Confidential.', description: 'A note.' } },
  });
  expect(await api.delivered({ mode: 'BROAD' })).toEqual([]);
});

test('a draft conflicts with what changed beneath it, however often it is saved again', async () => {
  const api = await served(item(1));
  const draft = (content) => change(api, 'updateItem', 1, { translations: [{ language: 'en', content }] });
  await draft('Ours.');
  await api.pull(item(1, { content: 'Corrected.' }));
  await draft('Ours, again.');
  expect(await editOf(api, 'publishItem', 1)).toMatchObject({
    __typename: 'VersionConflict',
    message: expect.stringContaining('translations.en.content'),
  });
  await change(api, 'updateItem', 1, { fields: { priority: 10 }, publish: true });
  expect((await api.select({ mode: 'BROAD' })).text).toContain('Corrected.');
  await change(api, 'publishItem', 1, { overwrite: true });
  expect((await api.select({ mode: 'BROAD' })).text).toContain('Ours, again.');
});

test.each([
  ['deleted', sections()],
  ['narrowed', sections('/blog')],
])('a section that Drupal %s still excludes, as a conflict, and the rest applies', async (_, files) => {
  const site = await imported(beta5Site());
  await editItem(site.store, '1', { exclude: { site_section: ['blog'] } });
  const first = await site.again({ ...files, ...item(4) }, { prefer: 'SOURCE' });
  const plan = await site.again();
  expect([paths(plan), plan.conflicts[0].id]).toEqual([['WOULD_WIDEN sections.blog'], first.conflicts[0].id]);
  expect(deliveredBy(site.store, { path: '/blog/a' })).toEqual([3, 4]);
  await accept(site, plan);
  expect([deliveredBy(site.store, { path: '/blog/a' }), paths(await site.again())]).toEqual([[1, 4], []]);
});

test("Drupal's own items follow its section, but one that was limited to it here does not", async () => {
  const site = await imported(beta5Site());
  expect(paths(await site.again(sections('/blog/*', '/news')))).toEqual([]);
  expect(deliveredBy(site.store, { path: '/news' })).toEqual([1, 3]);
  await editItem(site.store, '1', { scope: { site_section: ['blog'] } });
  expect(paths(await site.again(sections('/*')))).toEqual(['WOULD_WIDEN sections.blog']);
  expect(deliveredBy(site.store, { path: '/shop' })).toEqual([]);
});

test("an item's last section goes with the section only when someone says so", async () => {
  const site = await imported(beta5Site());
  const plan = await site.again({ ...sections(), ...item(3, { scope: { taxonomy: "'9'" } }) });
  expect([paths(plan), deliveredBy(site.store, { path: '/shop' })]).toEqual([
    ['LAST_VALUE_REMOVED scope.site_section'],
    [1],
  ]);
});

test('a filter that Drupal switches off goes on filtering, until it is allowed to widen', async () => {
  const site = await imported(beta5Site());
  const plan = await site.again({ [configPath('ai_context.scope_settings.role')]: 'enabled: false\n' });
  expect([paths(plan), deliveredBy(site.store)]).toEqual([['WOULD_WIDEN enabled'], [1, 3]]);
  expect([paths(await site.again({}, { allowWidening: true })), deliveredBy(site.store)]).toEqual([[], [1, 2, 3]]);
});

test('a child that Drupal gives a tag stays behind its parent; with a role as well, nobody gets it', async () => {
  const site = await imported({ ...item(1), ...item(2, { parent: 1 }) });
  await editItem(site.store, '1', { viewRoles: ['legal'] });
  expect(paths(await site.again(item(2, { parent: 1, scope: { tag: 'a' } })))).toEqual(['WOULD_WIDEN scope.tag']);
  expect([deliveredBy(site.store), deliveredBy(site.store, { roles: ['legal'] })]).toEqual([[], [1, 2]]);
  await site.again(item(2, { parent: 1, scope: { role: 'staff' } }));
  expect(['legal', 'staff'].map((role) => deliveredBy(site.store, { roles: [role] }))).toEqual([[1], []]);
});

test('a new translation does not bring back an item that was archived here', async () => {
  const site = await imported(item(1));
  await editItem(site.store, '1', {}, { status: 'ARCHIVED' });
  await site.again(item(1, { fr: { label: 'Un', content: 'Bonjour.' } }));
  expect([paths(await site.again()), statuses(site.item('1'))]).toEqual([
    ['WOULD_WIDEN translations.fr.status'],
    ['ARCHIVED', 'DRAFT'],
  ]);
});

test("Drupal's translation with no content is not delivered until it has some", async () => {
  const site = await imported(item(1, { fr: { label: 'Un' } }));
  expect([codes(site.plan), statuses(site.item('1'))]).toEqual([['EMPTY_TRANSLATION'], ['PUBLISHED', 'DRAFT']]);
  await site.again(item(1, { fr: { label: 'Un', content: 'Bonjour.' } }));
  expect(statuses(site.item('1'))).toEqual(['PUBLISHED', 'PUBLISHED']);
});

test("a blocking check is reported by a pull, and never holds back Drupal's restrictions", async () => {
  const site = await imported({ ...item(1), ...item(2), ...item(3) });
  const check = { id: 'first', blocking: true, request: { mode: 'BROAD', maxItems: 1 }, expect: { includes: [3] } };
  await commit(site.store, () => ({ checks: put([checkSchema.parse(check)]) }));
  await expect(site.again(item(1, { priority: 10 }), { obeysChecks: true })).rejects.toThrow(
    /blocking checks.*"first"/s,
  );
  const plan = await site.again(item(3, { scope: { role: 'staff' } }), { obeysChecks: true });
  expect([codes(plan), deliveredBy(site.store)]).toEqual([['CHECK_BROKEN'], [1, 2]]);
});

test("a pull gives no deleted item's id to another, and a restored item its own", async () => {
  const site = await imported({ ...item(1), ...item(2) });
  await commit(site.store, () => ({ items: new Map([[2, null]]) }));
  const idMap = new Map([['drupal:2', '00000000-0000-4000-8000-000000000009']]);
  await site.again(item(9), { idMap, restore: true });
  expect(site.store.snapshot.catalog.itemsById().map(({ id, uuid }) => [id, uuid.at(-1)])).toEqual([
    [1, '1'],
    [2, '2'],
    [3, '9'],
  ]);
});

test('an item that was deleted here comes back from Drupal with the restrictions that it had', async () => {
  const api = await served(item(1));
  await change(api, 'updateItem', 1, {
    fields: { viewRoles: ['staff'], scope: values('role', 'staff') },
    publish: true,
  });
  await editOf(api, 'deleteItem', 1);
  await api.pull(item(1, { content: 'Reworded.' }));
  await resolveConflicts(api.store, { author: TESTER, prefer: 'SOURCE' });
  expect(api.store.snapshot.catalog.item('1')).toMatchObject({
    viewRoles: ['staff'],
    translations: { en: { content: 'Reworded.' } },
  });
  const { plan: again } = await api.pull();
  expect([paths(again), deliveredBy(api.store)]).toEqual([['WOULD_WIDEN scope.role'], []]);
  await accept(api, again);
  expect(api.store.snapshot.catalog.item('1').scope).toEqual({});
});

test("Drupal frees a child from its parent's restriction only if it set that, and still has the parent", async () => {
  const staff = { scope: { role: 'staff' } };
  const children = (...parents) => Object.assign({}, ...parents.map((parent, index) => item(index + 4, { parent })));
  const api = await served({ ...item(1), ...item(2, staff), ...item(3, staff), ...children(1, 2, 3) });
  await change(api, 'updateItem', 1, { fields: { viewRoles: ['staff'] }, publish: true });
  await api.pull({ ...children(undefined, undefined, undefined), [itemPath(2)]: null });
  expect(paths((await api.pull()).plan)).toEqual(['WOULD_WIDEN parent', 'WOULD_WIDEN parent']);
  expect(deliveredBy(api.store)).toEqual([6]);
});

test('publishing a drafted tag does not publish a text that Drupal rewrote and withdrew', async () => {
  const api = await served(item(1));
  await change(api, 'updateItem', 1, { fields: { scope: values('tag', 'new') } });
  await api.pull(item(1, { content: 'Embargoed.', state: 'draft' }));
  expect(await editOf(api, 'publishItem', 1)).toMatchObject({ __typename: 'VersionConflict' });
});
