import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Catalog } from '../../src/catalog/catalog.ts';
import { toCatalogFile } from '../../src/catalog/file/write.ts';
import { combine } from '../../src/catalog/writes/change-set.ts';
import { assertIntegrity } from '../../src/catalog/writes/integrity.ts';
import { TARGET_RELEASES } from '../../sync/drupal/format/releases.ts';
import { readYaml } from '../../sync/drupal/format/yaml/read.ts';
import { safeText, writeYaml } from '../../sync/drupal/format/yaml/write.ts';
import { planFolderImport } from '../../sync/drupal/read/folder/import-folder.ts';
import { withUuids } from '../../sync/merge/with-uuids.ts';
import { planImport } from '../support/catalogs.ts';
import { randomWorlds } from '../support/random.ts';
import { commit, exportFolder, imported, openStore, tempFolder, writeFiles } from './support.ts';
import { beta4Site, beta5Site, configPath, role } from './synthetic-site.ts';

const SEED = 20_270_101;

it('reads back any text that it writes', () => {
  const pieces = [
    '\n',
    '\r',
    ' ',
    '  ',
    '\t',
    "'",
    '"',
    '\\',
    '#',
    ':',
    '-',
    '|',
    '0o7',
    '.inf',
    '1',
    '_',
    'e',
    'é',
    '😀',
    '\x01',
    '\x85',
    '\u2028',
    '\ufeff',
    '---',
    '...',
    'null',
    '~',
    '+',
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 6 }).map((chosen) => chosen.join(''));
  fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 3 }), (texts) => {
      const yaml = writeYaml(new Map([['a', texts.map((one) => new Map([['value', safeText(one)]]))]]));
      expect(
        readYaml(yaml, 'a.yml')
          .get('a')
          .list()
          .map((row) => row.get('value').text()),
      ).toEqual(texts);
    }),
    { seed: SEED, numRuns: 5_000 },
  );
});

/** The order of values means nothing, and an export names items by UUID. */
const meaningOf = (catalog) => {
  const agents = new Map([...catalog.agents].map(([id, agent]) => [id, withUuids(catalog, agent)]));
  return JSON.parse(
    JSON.stringify(toCatalogFile(catalog.with({ agents })), (_, value) =>
      Array.isArray(value) && typeof value[0] === 'string' ? value.toSorted() : value,
    ),
  );
};

it.each(TARGET_RELEASES)(
  'loses nothing of a random catalog that is exported for %s and imported elsewhere',
  async (target) => {
    const store = await openStore();
    await fc.assert(
      fc.asyncProperty(randomWorlds(fc.integer({ min: 1, max: 12 })), async ({ catalog: file }) => {
        await commit(store, (catalog) => combine(catalog.clearing(), planImport(Catalog.empty, file).changes));
        const folder = tempFolder();
        await exportFolder(store, folder, target);
        expect(meaningOf(Catalog.empty.with((await planFolderImport(folder)).changes))).toEqual(
          meaningOf(store.snapshot.catalog),
        );
        expect((await exportFolder(store, folder, target)).written).toEqual([]);
      }),
      { seed: SEED, numRuns: 20, endOnFailure: true },
    );
  },
);

const RECIPE = `recipes: [other]
config:
  actions:
    ai_context.scope_settings.tag:
      simpleConfigUpdate:
        a.b: 1
      setAiContextItemsDefaultScope:
        - x
`;
const JUNK = [
  '',
  '~',
  '[]',
  '[a, [b]]',
  '{a: b}',
  '{__proto__: 1}',
  '__proto__',
  'constructor',
  '-1',
  '0',
  '1e999',
  '99999999999999999999',
  '1.5',
  'true',
  '"\\0"',
  '"\\ud800"',
  '*x',
  '&x',
  '!php/object x',
  '!!binary /w==',
  '|',
  '"',
  ': :',
  '../../x',
  "' '",
  '- -',
];

const damages = (files) =>
  fc.array(
    fc.record({
      path: fc.constantFrom(...Object.keys(files)),
      line: fc.nat(60),
      kind: fc.nat(5),
      junk: fc.constantFrom(...JUNK),
    }),
    { minLength: 1, maxLength: 2 },
  );

function damaged(files, list) {
  const result = { ...files };
  for (const { path, line, kind, junk } of list) {
    const lines = result[path].split('\n');
    const at = line % lines.length;
    const [lead] = /^[^:]*:?/.exec(lines[at]);
    const indent = /^ */.exec(lines[at])[0];
    const end = lines.findIndex((other, index) => index > at && !other.startsWith(`${indent} `));
    const changed = [
      lines.toSpliced(at, 1),
      lines.slice(0, at),
      lines.with(at, `${lead} ${junk}`),
      lines.toSpliced(at, end - at, `${lead} ${junk}`),
      lines.with(at, lines[at].replace(/\w+:/, `${junk}:`)),
      lines.toSpliced(at, end - at),
    ][kind];
    result[path] = changed.join('\n');
  }
  return result;
}

const isClean = (error) => (error.name === 'ScopewiseError' ? undefined : Promise.reject(error));
const CORE = {
  ...role('editor'),
  'r/recipe.yml': RECIPE,
  [configPath('language.negotiation')]: 'url:\n  prefixes:\n    fr: fr\n',
  [configPath('system.site')]: 'page:\n  front: /a\n',
};

it.each([
  ['beta4', beta4Site()],
  ['beta5', beta5Site()],
])('gives a valid catalog or a clean error for damaged %s files', async (_, site) => {
  const files = { ...site, ...CORE };
  const folder = tempFolder();
  const outcomes = new Set();
  await fc.assert(
    fc.asyncProperty(damages(files), async (list) => {
      const plan = await planFolderImport(writeFiles(folder, damaged(files, list))).catch(isClean);
      outcomes.add(plan ? 'imported' : 'refused');
      if (!plan) return;
      const file = toCatalogFile(Catalog.empty.with(plan.changes));
      expect(() =>
        assertIntegrity(Catalog.empty, planImport(Catalog.empty, JSON.parse(JSON.stringify(file))).changes),
      ).not.toThrow();
    }),
    { seed: SEED, numRuns: Number(process.env.FUZZ_RUNS ?? 400) },
  );
  expect(outcomes).toEqual(new Set(['imported', 'refused']));
});

it('can export whatever damaged files it has merged', async () => {
  const files = beta5Site();
  const site = await imported(files);
  await fc.assert(
    fc.asyncProperty(damages(files), async (list) => {
      if (!(await site.again(damaged(files, list), { force: true, prefer: 'SOURCE' }).catch(isClean))) return;
      expect((await exportFolder(site.store, tempFolder())).skipped).toEqual([]);
    }),
    { seed: SEED, numRuns: Number(process.env.FUZZ_RUNS ?? 400) / 4, endOnFailure: true },
  );
});
