import { expect, test } from 'vitest';
import { example, item } from '../support/catalogs.ts';
import { serve } from '../support/server.ts';
import { agentVersion, change, editOf, exposedBy, scopeVersion, settingsVersion, values } from './support.ts';

const TERM = 'aaaaaaaa-0000-4000-8000-000000000007';
const STAFF = { viewRoles: ['staff'] };

const restricted = () => ({
  settings: { mode: 'BROAD', languages: ['en', 'fr'], frontPage: '/home' },
  scopes: {
    site_section: { sections: { legal: { patterns: ['/terms'] }, blog: { patterns: ['/blog/*'] } } },
    taxonomy: { values: { 7: { uuid: TERM } } },
    brand: { filter: true },
  },
  items: [
    item(1, 'Not on legal pages', { exclude: { site_section: ['legal'] } }),
    item(2, 'Blog', { scope: { site_section: ['blog'] } }),
    item(3, 'Child of the blog', { parent: 2 }),
    item(4, 'Staff role', { scope: { role: ['staff'] } }),
    item(5, 'North', { scope: { brand: ['north'] } }),
    item(6, 'Not for term 7', { exclude: { taxonomy: ['7'] } }),
    item(7, 'Not at home', { exclude: { site_section: ['custom:<front>'] } }),
    item(8, 'English', { scope: { language: ['en'] } }),
  ],
});

test.each([
  ['saveSection', 'site_section', { id: 'legal', patterns: [] }, [1]],
  ['saveSection', 'site_section', { id: 'legal', patterns: ['/*'] }, 'Saved'],
  ['saveSection', 'site_section', { id: 'blog', patterns: ['/blog/*', '/news'] }, [2, 3]],
  ['saveSection', 'site_section', { id: 'blog', patterns: ['/blog/2027/*'] }, 'Saved'],
  ['saveSection', 'site_section', { id: 'jobs', patterns: ['/jobs'] }, 'Saved'],
  ['saveScope', 'role', { id: 'role', enabled: false }, [4]],
  ['saveScope', 'brand', { id: 'brand', filter: false }, [5]],
  ['saveScope', 'tag', { id: 'tag', enabled: false }, 'Saved'],
  ['saveScope', 'taxonomy', { id: 'taxonomy', values: [] }, [6]],
  ['saveScopeValue', 'taxonomy', { scope: 'taxonomy', value: '7', uuid: null }, [6]],
  ['saveScopeValue', 'brand', { scope: 'brand', value: 'north', uuid: TERM }, 'Saved'],
  ['updateSettings', undefined, { frontPage: null }, [7]],
  ['updateSettings', undefined, { languages: ['en'] }, [1, 7, 8]],
  ['updateSettings', undefined, { languages: ['en', 'fr', 'de'] }, 'Saved'],
])('%s %#: a side effect is refused with the items that it would expose', async (name, scope, input, expected) => {
  const api = await serve(restricted());
  const version = await (scope ? scopeVersion(api, scope) : settingsVersion(api));
  expect(exposedBy(await api.edit(name, { ...input, version }))).toEqual(expected);
  if (expected === 'Saved') return;
  const forced = await api.edit(name, { ...input, version, allowWidening: true }, 'exposed { nodes { itemId } }');
  expect([forced.__typename, exposedBy(forced)]).toEqual(['Saved', expected]);
});

test('an edit that gives a restriction lifts it', async () => {
  const api = await serve({ ...example(), settings: { viewRoles: ['staff'] } });
  await change(api, 'updateItem', 19, { fields: { viewRoles: null }, publish: true });
  await change(api, 'updateItem', 9, { fields: { exclude: [] } });
  await change(api, 'publishItem', 9);
  await change(api, 'publishItem', 25);
  await api.edit('saveAgent', { id: 'support', version: await agentVersion(api, 'support'), neverInclude: [] });
  await api.edit('updateSettings', { version: await settingsVersion(api), viewRoles: null });
  const request = { agent: 'support', mode: 'BROAD', maxTokens: 9000, path: '/terms' };
  expect(await api.delivered(request)).toEqual(expect.arrayContaining([4, 9, 19, 25]));
});

test.each([
  [{ parent: 3 }, { scope: values('tag', 'sales') }, [1]],
  [{ parent: 2 }, { scope: values('tag', 'sales') }, 'Saved'],
  [{ parent: 4 }, { scope: values('tag', 'sales') }, [1]],
  [{ parent: 3, ...STAFF }, { scope: values('tag', 'sales') }, 'Saved'],
  [{ parent: 3 }, { parent: null }, 'Saved'],
  [{ parent: 2, scope: { role: ['staff'] } }, { inheritScope: true }, [1]],
  [{ inheritScope: true, scope: { role: ['staff'] } }, { parent: 2 }, [1]],
])('a child with %j that is given %j', async (fields, edit, expected) => {
  const api = await serve({
    items: [item(1, 'Child', fields), item(2, 'Open'), item(3, 'Staff', STAFF), item(4, 'Never')],
    agents: [{ id: 'bot', neverInclude: [4] }],
  });
  // A draft exposes nothing yet, so it is publishing that is refused.
  await change(api, 'updateItem', 1, { fields: edit });
  expect(exposedBy(await editOf(api, 'publishItem', 1))).toEqual(expected);
});

test('a whole scope list that repeats a drafted lifting does not publish it ahead of the text drafted with it', async () => {
  const api = await serve({ items: [item(1, 'Offers', { scope: { role: ['staff'] } }, 'Secret.')] });
  await change(api, 'updateItem', 1, { fields: { scope: [] }, translations: [{ language: 'en', content: 'Public.' }] });
  expect(
    exposedBy(await editOf(api, 'updateItem', 1, { fields: { scope: values('tag', 'a') }, publish: true })),
  ).toEqual([1]);
});

test('a scope that only a draft relies on is guarded too', async () => {
  const api = await serve({ items: [item(1, 'Offers')] });
  await change(api, 'updateItem', 1, { fields: { scope: values('role', 'staff') } });
  const refusal = await api.edit('saveScope', { id: 'role', version: await scopeVersion(api, 'role'), enabled: false });
  expect(refusal.message).toContain('"Offers" (1): Once its draft is published, its role values let more requests in');
});

test('a revert, live or as a draft, lifts no restriction unasked', async () => {
  const api = await serve({ items: [item(1, 'Offers')] });
  await change(api, 'updateItem', 1, { fields: STAFF, publish: true });
  await change(api, 'updateItem', 1, { translations: [{ language: 'fr', label: 'Offres', content: 'Secret.' }] });
  const { uuid, revisions } = (await api.data('{ item(id: 1) { uuid revisions { id } } }')).item;
  const revert = { id: uuid.toUpperCase(), revision: revisions.at(-1).id };
  for (const publish of [true, false])
    expect(exposedBy(await editOf(api, 'revertItem', 1, { ...revert, publish }))).toEqual([1]);
  await change(api, 'revertItem', 1, { ...revert, publish: true, allowWidening: true });
});

test('a blocking check refuses an edit, and any other is reported', async () => {
  const check = (id, blocking) => ({ id, blocking, request: { mode: 'BROAD' }, expect: { includes: [id] } });
  const api = await serve({ items: [item(1, 'One'), item(2, 'Two')], checks: [check(1, true), check(2, false)] });
  const broken = 'brokenChecks { check { id } }';
  expect(await editOf(api, 'unpublishItem', 2, {}, broken)).toMatchObject({ brokenChecks: [{ check: { id: '2' } }] });
  const [{ version }] = (await api.data('{ checks { version } }')).checks;
  await api.edit('saveCheck', { ...check('1'), version, description: 'Saved without saying whether it blocks.' });
  expect(await editOf(api, 'deleteItem', 1)).toMatchObject({
    __typename: 'BreaksChecks',
    checks: [{ check: { id: '1' } }],
  });
  expect(await api.delivered({ mode: 'BROAD' })).toEqual([1]);
  expect(await editOf(api, 'unpublishItem', 1, { allowBrokenChecks: true }, broken)).toEqual({
    __typename: 'Saved',
    brokenChecks: [{ check: { id: '1' } }],
  });
  // A check that fails already holds nothing up, and neither does a new one that has never passed.
  await change(api, 'updateItem', 1, { fields: { priority: 1 }, publish: true });
  expect(await api.edit('saveCheck', { ...check('1', true), id: 'new' }, broken)).toMatchObject({
    __typename: 'Saved',
  });
});

test('a translation with no content is not published', async () => {
  const api = await serve({ items: [item(1, 'One')] });
  const translations = [{ language: 'fr', label: 'Un', content: ' \n' }];
  const refusal = { __typename: 'InvalidInput', problems: [{ path: ['translations', 'fr', 'content'] }] };
  expect(await editOf(api, 'updateItem', 1, { translations, publish: true })).toMatchObject(refusal);
  await change(api, 'updateItem', 1, { translations });
  expect(await editOf(api, 'publishItem', 1)).toMatchObject(refusal);
  const both = [{ language: 'en', label: 'Two', content: 'Text.' }, ...translations];
  expect(await api.edit('createItem', { translations: both, publish: true })).toMatchObject(refusal);
});

test('in every input, null stands for a field that is left out, unless it is a value there', async () => {
  const api = await serve(example());
  const { types } = (await api.data('{ __schema { types { name inputFields { name type { kind } } } } }')).__schema;
  const nulls = (type) =>
    Object.fromEntries(
      types
        .find(({ name }) => name === type)
        .inputFields.flatMap(({ name, type }) => (type.kind === 'NON_NULL' ? [] : [[name, null]])),
    );
  const text = { ...nulls('TranslationInput'), language: 'en', label: 'New' };
  const inputs = {
    createItem: () => ({ fields: nulls('ItemFieldsInput'), translations: [text] }),
    updateItem: () => api.item(26),
    publishItem: () => api.item(26),
    unpublishItem: () => api.item(26),
    discardDraft: () => api.item(26),
    deleteItem: () => api.item(26),
    saveAgent: () => ({ id: 'new' }),
    saveScope: () => ({ id: 'new' }),
    saveSection: async () => ({ id: 'new', patterns: [], version: await scopeVersion(api, 'site_section') }),
    saveCheck: () => ({
      id: 'new',
      request: nulls('SelectRequest'),
      expect: { ...nulls('ExpectationsInput'), includes: [1] },
    }),
    updateSettings: async () => ({ version: await settingsVersion(api) }),
  };
  for (const [name, given] of Object.entries(inputs)) {
    const result = await api.edit(name, {
      ...nulls(`${name[0].toUpperCase()}${name.slice(1)}Input`),
      ...(await given()),
    });
    expect(result.__typename, `${name}: ${result.message}`).toBe('Saved');
  }
  expect((await api.withKey({ ...nulls('CreateKeyInput'), level: 'EDITOR' })).secret).toMatch(/^sw_/);
});

test("a deleted agent's keys do not work for the next agent with that id", async () => {
  const api = await serve(example());
  const [one, both] = [
    await api.withKey({ agents: ['support'] }),
    await api.withKey({ agents: ['support', 'writer'] }),
  ];
  await api.edit('deleteAgent', { id: 'support', version: await agentVersion(api, 'support') });
  await api.edit('saveAgent', { id: 'support' });
  expect(await one.selectError({})).toMatchObject({ code: 'FORBIDDEN', message: expect.stringMatching(/deleted/) });
  expect(await both.selectError({ agent: 'support' })).toMatchObject({ code: 'FORBIDDEN' });
  expect(await both.delivered({ agent: 'writer' })).toContain(1);
});
