// Rules of edits that hold only in a corner: for one language, for a draft, or for a built-in scope.
import { expect, test } from 'vitest';
import { change, editOf, exposedBy, scopeVersion, values } from '../guard/support.ts';
import { item } from '../support/catalogs.ts';
import { serve } from '../support/server.ts';

const bilingual = () => ({
  items: [{ id: 1, translations: { en: { label: 'One', content: 'Hello.' }, fr: { label: 'Un', content: 'Salut.' } } }],
});
const BOTH_TEXTS = [
  { language: 'en', content: 'Good day.' },
  { language: 'fr', content: 'Bonjour.' },
];
const draftedIn = async (api, id) => (await api.data(`{ item(id: ${id}) { draft { edits } } }`)).item.draft?.edits;

test.each([
  ['discardDraft', { languages: ['fr'] }],
  ['deleteTranslation', { language: 'fr' }],
])("%s for one language drops that language's drafted text, and keeps the rest of the draft", async (name, input) => {
  const api = await serve(bilingual());
  await change(api, 'updateItem', 1, { fields: { priority: 9 }, translations: BOTH_TEXTS });
  await change(api, name, 1, input);
  expect(await draftedIn(api, 1)).toEqual(['priority', 'translations.en.content']);
});

test('unpublishing a language that the item lacks is refused, and the other languages stay published', async () => {
  const api = await serve(bilingual());
  expect(await editOf(api, 'unpublishItem', 1, { languages: ['en', 'de'] })).toMatchObject({
    problems: [{ path: ['languages', '1'], message: 'The item has no translation in "de".' }],
  });
  expect(await api.delivered({ mode: 'BROAD' })).toEqual([1]);
});

test("deleting a custom scope takes its values out of an item's draft, and keeps the drafted text", async () => {
  const api = await serve({
    scopes: { region: { filter: true } },
    items: [item(1, 'A', { scope: { region: ['eu'] } })],
  });
  await change(api, 'updateItem', 1, {
    fields: { scope: [...values('region', 'us'), ...values('tag', 'a')] },
    translations: [{ language: 'en', content: 'Redrafted.' }],
  });
  const version = await scopeVersion(api, 'region');
  expect(await api.edit('deleteScope', { id: 'region', version, unpublishDependents: true })).toMatchObject({
    __typename: 'Saved',
  });
  expect(await draftedIn(api, 1)).toEqual(['scope.tag', 'translations.en.content']);
});

test.each([
  ['role', { filter: false }, 'filter'],
  ['language', { situational: false }, 'situational'],
  ['entity_item', { guarantees: false }, 'guarantees'],
])('the built-in scope %s cannot be given %j', async (id, input, path) => {
  const api = await serve();
  expect(await api.edit('saveScope', { id, version: await scopeVersion(api, id), ...input })).toMatchObject({
    problems: [{ path: [path], message: 'This cannot be changed in a built-in scope.' }],
  });
});

test("a child that stops inheriting its scope leaves its parent's restrictions only if the edit says so", async () => {
  const child = (fields) => item(2, 'Child', { parent: 1, scope: { tag: ['a'] }, ...fields });
  const api = await serve({ items: [item(1, 'Staff', { viewRoles: ['staff'] }), child({ inheritScope: false })] });
  const version = await change(api, 'updateItem', 2, { fields: { inheritScope: true }, publish: true });
  const undo = `mutation { undo(input: { version: ${version} }) { __typename ... on WouldWiden { exposed { nodes { itemId } } } } }`;
  expect(exposedBy((await api.data(undo)).undo)).toEqual([2]);
  expect(await api.delivered({ mode: 'BROAD' })).toEqual([]);
  await change(api, 'updateItem', 2, { fields: { inheritScope: false }, publish: true });
  expect(await api.delivered({ mode: 'BROAD' })).toEqual([2]);
});

test("an item's scope values are listed with their labels, or with themselves if they have none", async () => {
  const api = await serve({
    scopes: { tag: { values: { 7: { label: 'E-bikes' } } } },
    items: [item(1, 'A', { scope: { tag: ['7', '8'] } })],
  });
  expect((await api.data('{ item(id: 1) { fields { scope { labels } } } }')).item.fields.scope).toEqual([
    { labels: ['E-bikes', '8'] },
  ]);
});
