import { expect, test } from 'vitest';
import { createLoaders } from '../../../src/graphql/loaders.ts';
import { item } from '../../support/catalogs.ts';
import { serve } from '../../support/server.ts';

const CATALOG = {
  settings: { languages: ['en', 'fr', 'de', 'nl', 'it'] },
  items: [
    {
      id: 1,
      language: 'de',
      translations: {
        de: { label: 'Eins' },
        fr: { label: 'Un' },
        nl: { label: 'Een', published: false },
        it: { label: 'Uno', archived: true },
      },
    },
    item(2, 'Two'),
  ],
};

async function save(api, id, input, name = 'updateItem') {
  expect(await api.edit(name, { ...(await api.item(id)), ...input })).toMatchObject({ __typename: 'Saved' });
}

function countStatements(api) {
  const statements = [];
  api.store.database.onStatement((sql) => sql.includes('Head') || statements.push(sql));
  return statements;
}

test('the translation loader falls back as selection does, for a live revision, an old one and a draft', async () => {
  const api = await serve(CATALOG);
  const old = api.store.snapshot.entry('1');
  await save(api, 1, { languages: ['fr'] }, 'unpublishItem');
  await save(api, 1, { translations: [{ language: 'de', label: 'Erstens' }], publish: true });
  await save(api, 1, {
    translations: [
      { language: 'en', label: 'One' },
      { language: 'de', label: 'Entwurf' },
    ],
  });
  const live = api.store.snapshot.entry('1');
  const languages = ['de', 'fr', 'nl', 'it', 'en', 'constructor'];
  const { translation } = createLoaders(api.store.db);
  const labels = (revisionId, draftRevisionId?) =>
    Promise.all(
      languages.map(
        async (language) => (await translation.load({ revisionId, draftRevisionId, language })).translation.label,
      ),
    );
  const [then, now, drafted] = await Promise.all([
    labels(old.revision),
    labels(live.revision),
    labels(live.revision, live.draftRevision),
  ]);

  expect(then).toEqual(['Eins', 'Un', 'Eins', 'Eins', 'Eins', 'Eins']);
  expect(now).toEqual(Array(6).fill('Erstens'));
  expect(now).toEqual(languages.map((language) => live.blockUsed(language).translation.label));
  const asked = languages.map((language) => `${language}: translation(language: "${language}") { label }`);
  const { previewItem } = await api.data(`{ previewItem(id: 1, drafts: true) { ${asked.join(' ')} } }`);
  expect(drafted).toEqual(Object.values(previewItem).map(({ label }) => label));
  expect(drafted.slice(2)).toEqual(['Een', 'Entwurf', 'One', 'Entwurf']);
});

test.each(['a\0b', '\ud800', 'x'.repeat(1_000)])(
  'a language that no database can hold gives the original: %#',
  async (language) => {
    const query = 'query ($language: String) { item(id: 1) { translation(language: $language) { label } } }';
    expect(await (await serve(CATALOG)).data(query, { language })).toEqual({
      item: { translation: { label: 'Eins' } },
    });
  },
);

test('each revision is compared with the one before it, and a live one skips drafts', async () => {
  const api = await serve(CATALOG);
  await save(api, 2, { fields: { priority: 1 } });
  await save(api, 1, { fields: { priority: 9 }, publish: true });
  await save(api, 2, { fields: { priority: 2 } });
  await save(api, 2, {}, 'publishItem');
  const { revisions } = (await api.data('{ item(id: 2) { revisions(first: 3) { draft changes { before after } } } }'))
    .item;
  expect(revisions).toEqual([
    { draft: false, changes: [{ before: '5', after: '2' }] },
    { draft: true, changes: [{ before: '1', after: '2' }] },
    { draft: true, changes: [{ before: '5', after: '1' }] },
  ]);
});

test('the changes of 20 revisions take five statements', async () => {
  const api = await serve(CATALOG);
  for (let priority = 10; priority < 29; priority++) await save(api, 2, { fields: { priority }, publish: true });
  const statements = countStatements(api);
  const { revisions } = (await api.data('{ item(id: 2) { revisions { changes { field } } } }')).item;
  expect([revisions.length, statements.length]).toEqual([20, 5]);
});

test('lists that are read in one batch keep their own filter, cursor and size', async () => {
  const api = await serve({ items: Array.from({ length: 300 }, (_, n) => item(n + 1, 'Item')), agents: [{ id: 'a' }] });
  await save(api, 1, { fields: { priority: 1 }, publish: true });
  const changes = (args) => `changes${args} { totalCount nodes { kind subject } pageInfo { hasNextPage } }`;
  const data = await api.data(`{
    all: commits { nodes { start: ${changes('(first: 2)')} end: ${changes('(after: "299")')} } }
    agents: commits(filter: { kind: AGENT }) { nodes { ${changes('')} } }
    items(first: 300) { nodes { newest: revisions(first: 1) { id } older: revisions(after: "301") { id } } }
  }`);

  const stored = await api.store.db.change.findMany({
    where: { version: 1, kind: 'item' },
    orderBy: { subject: 'asc' },
  });
  const [agent, ...items] = [
    { kind: 'AGENT', subject: 'a' },
    ...stored.map(({ subject }) => ({ kind: 'ITEM', subject })),
  ];
  const page = (totalCount, nodes, hasNextPage = false) => ({ totalCount, nodes, pageInfo: { hasNextPage } });
  expect(data.all.nodes).toEqual([
    { start: page(1, [{ kind: 'ITEM', subject: api.store.snapshot.catalog.item('1').uuid }]), end: page(1, []) },
    { start: page(301, [agent, items[0]], true), end: page(301, items.slice(298)) },
  ]);
  expect(data.agents.nodes).toEqual([{ changes: page(1, [agent]) }]);
  expect(data.items.nodes).toEqual(
    Array.from({ length: 300 }, (_, n) => ({ newest: [{ id: n ? n + 1 : 301 }], older: [{ id: n + 1 }] })),
  );
});
