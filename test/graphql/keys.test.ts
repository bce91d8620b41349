import { getNamedType, isLeafType, isObjectType, isRequiredArgument } from 'graphql';
import { describe, expect, test, vi } from 'vitest';
import { accessOf } from '../../src/graphql/access.ts';
import { schema } from '../../src/graphql/schema.ts';
import { revokeKey } from '../../src/store/keys.ts';
import { TESTER } from '../support/author.ts';
import { example, item } from '../support/catalogs.ts';
import { serve } from '../support/server.ts';

test('a key is shown once, stored hashed, listed, and ends when it is revoked', async () => {
  const api = await serve(example());
  const key = await api.withKey({ name: 'Website', agents: ['support'] });
  expect(JSON.stringify(await api.store.db.apiKey.findMany())).not.toContain(key.secret.slice(3));
  expect((await api.data('{ keys { revokedAt rights { name level agents roles } } }')).keys).toEqual([
    { revokedAt: null, rights: { name: 'Website', level: 'SELECT', agents: ['support'], roles: ['anonymous'] } },
  ]);
  expect(await key.delivered({})).toEqual(await api.delivered({ agent: 'support' }));
  await api.data(`mutation { revokeKey(id: "${key.id}") { revokedAt } }`);
  expect(await key.send('{ __typename }')).toMatchObject({
    status: 401,
    errors: [{ extensions: { code: 'UNAUTHENTICATED' } }],
  });
});

test('a select key needs agents that exist', async () => {
  const api = await serve(example());
  const problems = async (agents) =>
    (
      await api.data(
        'mutation ($agents: [ID!]) { createKey(input: { name: "a", level: SELECT, agents: $agents }) { ... on InvalidInput { problems { path message } } } }',
        { agents },
      )
    ).createKey.problems;
  expect(await problems([])).toEqual([{ path: ['agents'], message: 'A select key needs at least one agent.' }]);
  expect(await problems(['suport'])).toEqual([
    { path: ['agents', '0'], message: 'There is no agent "suport". Did you mean "support"?' },
  ]);
});

test('an editor edits content, and only an admin agents and keys', async () => {
  const api = await serve(example());
  const editor = await api.withKey({ level: 'EDITOR' });
  const reader = await api.withKey({ agents: ['writer'] });
  const create = 'mutation { createItem(input: { translations: [{ language: "en", label: "A" }] }) { __typename } }';
  expect(await editor.data(create)).toEqual({ createItem: { __typename: 'Saved' } });
  for (const query of ['{ keys { id } }', 'mutation { saveAgent(input: { id: "a" }) { __typename } }']) {
    expect((await editor.error(query)).code).toBe('FORBIDDEN');
  }
  for (const query of [
    create,
    '{ preview(request: {}) { text } }',
    '{ item(id: 1) { draft { changedFields } } }',
    '{ lint { totalCount } }',
  ]) {
    for (let round = 0; round < 5; round++) expect((await reader.error(query)).code).toBe('FORBIDDEN');
  }
});

describe('a select key', () => {
  test('can narrow its agent, and not widen it', async () => {
    const api = await serve(example());
    const key = await api.withKey({ agents: ['support', 'writer'] });
    for (const [request, message] of [
      [{ agent: null }, /one of its agents: support, writer/],
      [{ agent: 'translator' }, /one of its agents/],
      [{ mode: 'RELEVANT' }, /beyond MINIMAL/],
      [{ maxTokens: 501 }, /maxTokens above 500/],
      [{ maxGlobalItems: 4 }, /maxGlobalItems above 3/],
      [{ roles: ['staff'] }, /role "staff"/],
      [{ roles: ['authenticated'] }, /role "authenticated"/],
      [{ alwaysInclude: [24] }, /alwaysInclude/],
      [{ subscriptions: [{ scope: 'tag', values: [] }] }, /subscriptions/],
    ]) {
      expect(await key.selectError({ agent: 'support', ...request })).toMatchObject({
        code: 'FORBIDDEN',
        message: expect.stringMatching(message),
      });
    }
    expect(
      await key.delivered({ agent: 'writer', mode: 'MINIMAL', maxTokens: 300, maxItems: 2, neverInclude: [1] }),
    ).toEqual([2, 3]);
    expect(await key.data('{ agents { id } agent(id: "translator") { id } }')).toEqual({
      agents: [{ id: 'support' }, { id: 'writer' }],
      agent: null,
    });
  });

  test('may use the roles and grants that it was given', async () => {
    const api = await serve(example());
    const both = await api.withKey({ agents: ['support'], roles: ['anonymous', 'staff'], grants: ['ALWAYS_INCLUDE'] });
    expect(await both.delivered({})).not.toContain(19);
    expect(await both.delivered({ roles: ['staff'], alwaysInclude: [24] })).toEqual(expect.arrayContaining([19, 24]));
    const staff = await api.withKey({ agents: ['support'], roles: ['staff'] });
    expect(await staff.delivered({})).toContain(19);
  });

  /** Every field below a type that a select key may ask for, down to a depth. */
  const everything = (type, depth, id) => {
    const fields = Object.values(type.getFields()).filter((field) => accessOf(type, field) === 'SELECT');
    const selected = fields.flatMap((field) => {
      const inner = getNamedType(field.type);
      const args = field.args.some(isRequiredArgument)
        ? `(item: ${id})`
        : field.args.some(({ name }) => name === 'first')
          ? '(first: 20)'
          : '';
      if (isLeafType(inner)) return field.name;
      return isObjectType(inner) && depth > 0 ? `${field.name}${args} { ${everything(inner, depth - 1, id)} }` : [];
    });
    return ['__typename', ...selected].join(' ');
  };

  test('cannot find a marker in restricted items by any query', async () => {
    const global = { scope: { global: ['global'], tag: ['a'] } };
    const secret = (id, fields) => ({
      id,
      ...global,
      ...fields,
      translations: { en: { label: 'MARKER', purpose: 'MARKER', content: 'MARKER' } },
    });
    const api = await serve({
      settings: { mode: 'BROAD', maxGlobalItems: 1, usageTracking: true },
      agents: [{ id: 'bot', alwaysInclude: [1, 2, 'label:MARKER'], neverInclude: [4] }, { id: 'MARKER' }],
      items: [
        { id: 1, ...global, translations: { en: { label: 'MARKER', published: false } } },
        secret(2, { viewRoles: ['staff'] }),
        secret(3, { scope: { role: ['staff'] } }),
        secret(4, {}),
        secret(5, { scope: {}, exclude: { role: ['anonymous'] } }),
        secret(6, { scopeUnknown: true }),
        secret(7, { parent: 2, inheritScope: true, subcontextType: 'CONDITIONAL' }),
        secret(8, { parent: 10, viewRoles: ['staff'], subcontextType: 'CONDITIONAL' }),
        item(9, 'Open child of a closed parent', { parent: 2, scope: { entity_type: ['node:page'] } }),
        {
          id: 10,
          ...global,
          translations: { en: { label: 'Open', description: 'MARKER' }, fr: { label: 'MARKER', published: false } },
          draft: { translations: { en: { label: 'MARKER' } } },
        },
        { id: 11, ...global, translations: { en: { label: 'MARKER', archived: true }, fr: { label: 'Ouvert' } } },
      ],
    });
    const key = await api.withKey({ agents: ['bot'] });
    const below = (name, depth, id = 1) => everything(schema.getType(name), depth, id);
    const answers = [];
    for (let id = 1; id <= 11; id++) {
      answers.push(
        await key.data(`{ item(id: ${id}) { ${below('Item', 3)} fr: translation(language: "fr") { label } } }`),
      );
      for (const request of [
        {},
        { language: 'fr', mode: 'MINIMAL', maxTokens: 20 },
        { conditional: [id], task: 'marker' },
      ]) {
        answers.push(
          await key.select(request, below('Selection', 3, id)),
          await key.select(request, `excluded { nodes { ${below('Verdict', 2)} } }`),
        );
        answers.push(await key.selectError({ ...request, strict: true }));
      }
    }
    for (const field of Object.values(schema.getQueryType().getFields()).filter(
      ({ args }) => !args.some(isRequiredArgument),
    )) {
      const type = getNamedType(field.type);
      answers.push(await key.send(`{ ${field.name} ${isLeafType(type) ? '' : `{ ${everything(type, 3, 1)} }`} }`));
    }
    answers.push(
      await key.selectError({ agent: 'MARKE' }),
      await key.send('{ agent(id: "bot") { alwaysInclude { reference } } }'),
    );
    answers.push(await key.send('{ item(id: 10) { translation { description } } }'));
    expect(JSON.stringify(answers)).toContain('Ouvert');
    expect(JSON.stringify(answers)).not.toContain('MARKER');

    const count = async (filter) =>
      (await key.data('query ($filter: ItemFilter) { items(filter: $filter) { totalCount } }', { filter })).items
        .totalCount;
    const filters = [
      {},
      { text: 'marker' },
      { status: 'DRAFT' },
      { hasDraft: true },
      { parent: 2 },
      { language: 'fr' },
    ];
    expect(await Promise.all(filters.map(count))).toEqual([3, 0, 0, 0, 0, 1]);
    const { reasonCounts } = await key.select({}, 'reasonCounts { count }');
    expect(reasonCounts.reduce((sum, { count }) => sum + count, 0)).toBe(2);
  });
});

test('a key that another process revokes ends even while the catalog is still being read', async () => {
  const api = await serve(example());
  const key = await api.withKey({ agents: ['support'] });
  let finishReading = () => {};
  const reading = new Promise((resolve) => {
    finishReading = resolve;
  });
  const refresh = vi.spyOn(api.store, 'refresh').mockReturnValue(reading);
  await expect.poll(() => refresh.mock.calls.length, { timeout: 20_000 }).toBe(1);
  try {
    await revokeKey(api.store.database, TESTER, key.id);
    await expect.poll(async () => (await key.send('{ __typename }')).status, { timeout: 20_000 }).toBe(401);
  } finally {
    finishReading();
  }
});

test('a select key with several roles reads an item that only one of them, asking alone, could get', async () => {
  const api = await serve({
    agents: [{ id: 'bot' }],
    items: [
      item(1, 'For staff who are not interns', { viewRoles: ['staff'], exclude: { role: ['intern'] } }),
      item(2, 'For managers', { viewRoles: ['manager'] }),
    ],
  });
  const key = await api.withKey({ agents: ['bot'], roles: ['staff', 'intern'] });
  expect((await key.data('{ items { nodes { id } } }')).items.nodes).toEqual([{ id: '1' }]);
});
