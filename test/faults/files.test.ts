import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { ScopewiseError } from '../../src/catalog/errors.ts';
import { planFileImport } from '../../src/catalog/file/plan-import.ts';
import { readCatalogFile } from '../../src/catalog/file/read.ts';
import { LIMITS } from '../../src/catalog/limits.ts';
import { assertIntegrity } from '../../src/catalog/writes/integrity.ts';
import { EXAMPLE_CATALOG } from '../../src/example/load-example.ts';
import { select } from '../../src/selection/selection.ts';
import { Snapshot } from '../../src/selection/snapshot/snapshot.ts';
import { DRUPAL_LIMITS } from '../../sync/drupal/limits.ts';
import { item } from '../support/catalogs.ts';
import { commandLine } from '../support/cli.ts';
import { scratchFolder } from '../support/database.ts';
import { tempFolder } from '../sync/support.ts';
import { SETTINGS } from '../sync/synthetic-site.ts';

const lines = (count, write) => Array.from({ length: count }, (_, n) => `${write(n)}\n`).join('');
const LAUGHS = `a0: &a0 [x]\n${lines(12, (n) => `a${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`)}`;
const MERGES = `a0: &a0 { x: 1 }\n${lines(40, (n) => `a${n + 1}: &a${n + 1} { <<: [*a${n}, *a${n}] }`)}`;
const BRACKETS = `a: ${'['.repeat(1_000_000)}${']'.repeat(1_000_000)}`;
const INDENTED = lines(2_000, (n) => `${' '.repeat(n)}a:`);

test('a file past a limit is refused with the reason, in little memory', async () => {
  const cli = await commandLine({ NODE_OPTIONS: '--max-old-space-size=200' });
  const sized = (name, bytes) => {
    truncateSync(join(cli.folder, cli.write(name, '')), bytes);
    return name;
  };
  const chain = Array.from({ length: 20_000 }, (_, n) => item(n + 1, 'A', { parent: ((n + 1) % 20_000) + 1 }));
  for (const [path, message] of [
    [sized('large.json', LIMITS.catalogFileBytes + 1), /limit of 400 MiB/],
    [sized('large.yaml', LIMITS.yamlFileBytes + 1), /limit of \d+ MiB/],
    [cli.write('laughs.yaml', LAUGHS), /alias/],
    [cli.write('merges.yaml', MERGES), /alias/],
    [cli.write('circle.yaml', 'items: &a [*a]'), /items\[0]/],
    [cli.write('keys.yaml', `${lines(60_000, (n) => `k${n}: 1`)}k0: 1`), /keys.yaml:60001: .*unique/],
    [cli.write('brackets.yaml', BRACKETS), /limit of 64 levels/],
    [cli.write('indented.yaml', INDENTED), /limit of 64 levels/],
    [cli.write('brackets.json', BRACKETS.slice(3)), /limit of 64 levels/],
    [cli.write('long.json', { items: [item(1, 'A', {}, 'a'.repeat(LIMITS.contentLength + 1))] }), /content: Too big/],
    [cli.write('chain.json', { items: chain }), /parent/],
    [tempFolder({ [SETTINGS]: LAUGHS }), /alias/],
    [tempFolder({ [SETTINGS]: BRACKETS }), /limit of 64 levels/],
    [tempFolder({ [SETTINGS]: '#'.repeat(DRUPAL_LIMITS.fileBytes + 1) }), /limit of 16 MiB/],
  ]) {
    const { code, stderr } = await cli.run('import', path);
    expect.soft([code, stderr.slice(0, 300)], path).toEqual([1, expect.stringMatching(message)]);
    expect.soft(stderr).not.toContain('Unexpected error');
  }
});

const EXAMPLE = readFileSync(EXAMPLE_CATALOG, 'utf8');
const SPLICES = [
  '',
  '\0',
  '"',
  '[',
  '{',
  ': ',
  '\n',
  '\t',
  '&a ',
  '*a ',
  '!!binary ',
  '!!set ',
  '? ',
  '<<: ',
  '---\n',
  '~',
];
const VALUES = [
  null,
  [],
  {},
  [[]],
  true,
  '',
  '\0',
  '\ud800',
  '__proto__',
  -1,
  0,
  1,
  2,
  1.5,
  2 ** 31,
  1e300,
  'fr',
  ['1'],
];

const damagedYaml = fc
  .tuple(fc.noBias(fc.nat(EXAMPLE.length)), fc.nat(12), fc.constantFrom(...SPLICES))
  .map(([at, length, splice]) => ['a.yaml', EXAMPLE.slice(0, at) + splice + EXAMPLE.slice(at + length)]);

const damagedJson = fc.tuple(fc.noBias(fc.nat(700)), fc.constantFrom(...VALUES)).map(([place, odd]) => {
  let seen = 0;
  return ['a.json', JSON.stringify(parse(EXAMPLE), (_, value) => (seen++ === place ? odd : value))];
});

test('a damaged catalog file gives a catalog that selects, or a clean error', () => {
  const folder = scratchFolder();
  const outcomes = new Set();
  const property = fc.property(fc.oneof(damagedYaml, damagedJson), ([name, text]) => {
    writeFileSync(join(folder, name), text);
    let snapshot: Snapshot;
    try {
      const { file, locating } = readCatalogFile(join(folder, name));
      const { changes } = locating(() => planFileImport(Snapshot.empty.catalog, file));
      assertIntegrity(Snapshot.empty.catalog, changes);
      snapshot = Snapshot.empty.with(changes);
    } catch (error) {
      expect(error).toBeInstanceOf(ScopewiseError);
      return void outcomes.add('refused');
    }
    for (const agent of snapshot.catalog.agents.keys()) {
      const { tokens, request } = select(snapshot, { agent });
      expect(tokens).toBeLessThanOrEqual(request.limits.maxTokens);
      outcomes.add('selected');
    }
  });
  fc.assert(property, { seed: 8, numRuns: 400, endOnFailure: true });
  expect(outcomes.size).toBe(2);
});
