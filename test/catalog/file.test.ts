import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { toCatalogFile } from '../../src/catalog/file/write.ts';
import { readSnapshot } from '../../src/cli/read-snapshot.ts';
import { item, planImport, snapshotOf } from '../support/catalogs.ts';
import { scratchFolder } from '../support/database.ts';

async function read(name, content) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return toCatalogFile((await readSnapshot(path)).catalog);
}

const CLEAN = `settings:
  mode: BROAD
items:
  - id: 1
    scope: { tag: ['7', '007', '1.10'] }
    translations:
      en:
        label: '2024'
        content: |
          One.
          Two.
`;

test.each([
  ['a byte order mark', `\uFEFF${CLEAN}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['no quotes', CLEAN.replaceAll("'", '')],
  ['a quoted id', CLEAN.replace('id: 1', 'id: "1"')],
  ['other letter case', CLEAN.replace('BROAD', 'broad').replace('en:', 'EN:')],
  ['comments, blank lines and a document mark', `---\n# Ours\n\n${CLEAN.replace('items:', '\nitems: # all')}\n\n`],
])('a file with %s reads as the clean one does', async (_, content) => {
  expect(await read('catalog.YML', content)).toEqual(await read('catalog.yaml', CLEAN));
});

const withItem = (lines) => `items:\n  - translations: { en: { label: A } }\n${lines}`;

test.each([
  ['a.yaml', withItem('    priorty: 3\n'), 'a.yaml:3: items[0].priorty: Unknown key.'],
  ['a.yaml', withItem('    priority: high\n'), 'a.yaml:3: items[0].priority: Expected a number'],
  ['a.yaml', withItem('    scope: { tag: brand }\n'), 'a.yaml:3: items[0].scope.tag: Expected a list, such as [a, b].'],
  ['a.yaml', withItem('    scope:\n'), 'a.yaml:3: items[0].scope: This has no value. Expected a map'],
  ['a.yaml', 'items:\n  - translations: { en: {} }', 'a.yaml:2: items[0].translations.en.label: This is missing.'],
  [
    'a.yaml',
    'agents:\n  - { id: a, neverInclude: [Brand voice] }',
    'agents[0].neverInclude[0]: Name an item by its id',
  ],
  ['a.yaml', 'settings: { languagePrefixes: { fr: /french } }', 'languagePrefixes.fr: Expected one path segment'],
  ['a.yaml', 'settings: { languageDomains: { fr: "https://fr.example.com" } }', 'languageDomains.fr: Expected a host'],
  ['a.yaml', withItem('    parent: 9\n'), 'a.yaml:3: items[0].parent: There is no item "9".'],
  ['a.yaml', withItem('    language: fr\n'), 'a.yaml:2: items[0].translations: The original language is "fr"'],
  ['a.yaml', withItem('    scope: { global: [yes] }\n'), 'a.yaml:3: items[0].scope.global[0]: Expected "global"'],
  ['a.yaml', withItem('    id: 2147483648\n'), 'a.yaml:3: items[0].id: Too big'],
  [
    'a.yaml',
    'items:\n  - translations:\n      en: { label: A }\n      EN: { label: B }\n',
    'a.yaml:4: items[0].translations.EN: "en" is given twice.',
  ],
  ['a.yaml', 'agents:\n  - id: a\n  - id: a\n', 'a.yaml:2: agents[0].id: The id "a" is given twice.'],
  [
    'a.yaml',
    'agents:\n  - id: a\n    subscriptions:\n      language: [fr]\n',
    'a.yaml:4: agents[0].subscriptions.language: The scope "language" is not subscribable.',
  ],
  ['a.yaml', 'items: []\nitems: []\n', 'a.yaml:2: This is not valid YAML: Map keys must be unique.'],
  ['a.yaml', 'format: 2\n', 'a.yaml:1: format: This release reads format 1.'],
  ['a.yaml', '', 'a.yaml:1: Expected a catalog'],
  ['a.yaml', Buffer.from('\uFEFFitems: []', 'utf16le'), 'a.yaml: The file is not UTF-8.'],
  ['a.json', '{\n  "items": [],\n}', 'a.json:3: This is not valid JSON'],
  ['a.json', '{\n  "agents": [],\n  "agents": []\n}', 'a.json:3: The key "agents" is given twice.'],
  ['a.json', '{\n  "settings": {\n    "maxTokens": 0\n  }\n}', 'a.json:3: settings.maxTokens: Too small'],
  ['a.json', '{ "scopes": { "__proto__": {} } }', 'a.json:1: scopes.__proto__: This name is reserved.'],
])('%s %#: the message names the place and the cause', async (name, content, message) => {
  await expect(read(name, content)).rejects.toThrow(message);
});

test("a file cannot give one item's id or UUID to another", () => {
  const [one, two] = ['00000000-0000-4000-8000-000000000001', '00000000-0000-4000-8000-000000000002'];
  const { catalog } = snapshotOf({ items: [item(1, 'A', { uuid: one })] });
  const idsAfter = (file) =>
    catalog
      .with(planImport(catalog, file).changes)
      .itemsById()
      .map(({ id, uuid }) => [id, uuid]);
  expect(idsAfter({ items: [item(1, 'B', { uuid: two })] })).toEqual([
    [1, one],
    [2, two],
  ]);
  expect(idsAfter({ items: [item(2, 'A', { uuid: one })] })).toEqual([[1, one]]);
  expect(() => planImport(catalog, { items: [item(3, 'B'), item(3, 'C')] })).toThrow(
    'Another item in the file has the id 3',
  );
});

test('left out, the languages are the default one and those of the items', () => {
  const items = [{ translations: { de: { label: 'A' }, pt_BR: { label: 'B' } } }];
  expect(snapshotOf({ settings: { defaultLanguage: 'de' }, items }).catalog.settings.languages).toEqual([
    'de',
    'pt-br',
  ]);
});

test('a weight may be written with trailing zeros', async () => {
  const { scopes } = await read('a.yaml', 'scopes: { tag: { weight: 2.0 }, use_case: { weight: 1.50 } }');
  expect(scopes).toEqual({ tag: { weight: 2 }, use_case: { weight: 1.5 } });
});
