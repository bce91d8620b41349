import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { diffSchemas } from '../../prisma/diff-schemas.ts';
import { PROVIDERS, schemaText } from '../../prisma/schema-text.ts';
import { toCatalogFile } from '../../src/catalog/file/write.ts';
import { packageFile } from '../../src/package-file.ts';
import { select } from '../../src/selection/selection.ts';
import { Store } from '../../src/store/store.ts';
import { TESTER } from '../support/author.ts';
import { item, planImport } from '../support/catalogs.ts';
import { newDatabase } from '../support/database.ts';
import { randomWorlds } from '../support/random.ts';

async function open(url) {
  const store = await Store.open(url);
  onTestFinished(() => store.close());
  return store;
}

const importing = (store, file, options = {}) =>
  store.commit({ author: TESTER, summary: 'import', allowWidening: options.prune }, (catalog) =>
    planImport(catalog, file, options),
  );

test.each(PROVIDERS)(
  'the migrations for %s lead to the schema; "npm run migration" writes the next',
  async (provider) => {
    const root = packageFile(`prisma/migrations/${provider}`);
    let earlier: string | undefined;
    for (const name of readdirSync(root).sort()) {
      const schema = readFileSync(join(root, name, 'schema.prisma'), 'utf8');
      expect(readFileSync(join(root, name, 'migration.sql'), 'utf8')).toContain(
        await diffSchemas(provider, earlier, schema),
      );
      earlier = schema;
    }
    expect(await diffSchemas(provider, earlier, schemaText(provider))).toContain('empty migration');
  },
);

test('the writer, a follower and a newcomer have the same catalog after any writes', async () => {
  const url = await newDatabase();
  const [writer, follower] = [await open(url), await open(url)];
  for (const { catalog, requests } of fc.sample(randomWorlds(), { seed: 5, numRuns: 8 })) {
    await importing(writer, catalog, { prune: true });
    const newcomer = await Store.open(url);
    await newcomer.close();
    for (const snapshot of [await follower.refresh(), newcomer.snapshot]) {
      expect(snapshot.version).toBe(writer.snapshot.version);
      expect(snapshot.catalog.lastItemId).toBe(writer.snapshot.catalog.lastItemId);
      expect(toCatalogFile(snapshot.catalog)).toEqual(toCatalogFile(writer.snapshot.catalog));
      expect(snapshot.order.entries().flatMap(({ blocks }) => blocks.filter((block) => !block.knownCounts))).toEqual(
        [],
      );
      expect(requests.map((request) => select(snapshot, request).text)).toEqual(
        requests.map((request) => select(writer.snapshot, request).text),
      );
    }
  }
});

test('a follower reads only what changed, and a snapshot stays as it was', async () => {
  const url = await newDatabase();
  const [writer, follower] = [await open(url), await open(url)];
  await importing(writer, { items: Array.from({ length: 2_500 }, (_, index) => item(index + 1, `Item ${index}`)) });
  const before = await follower.refresh();
  await importing(writer, { items: [item(2, 'Changed')] });
  const after = await follower.refresh();
  expect([before.order.size, after.order.size]).toEqual([2_500, 2_500]);
  expect(after.entry('1')).toBe(before.entry('1'));
  expect([before, after].map((snapshot) => snapshot.catalog.item('2').translations.en.label)).toEqual([
    'Item 1',
    'Changed',
  ]);
});

test('a plan is made again if another process wrote before it was committed', async () => {
  const url = await newDatabase();
  const [one, two] = [await open(url), await open(url)];
  let plans = 0;
  await one.commit({ author: TESTER, summary: 'slow' }, async (catalog) => {
    if (plans++ === 0) await importing(two, { items: [item(undefined, 'Quick')] });
    return planImport(catalog, { items: [item(undefined, 'Slow')] });
  });
  expect((await two.refresh()).catalog.itemsById().map(({ id, translations }) => [id, translations.en.label])).toEqual([
    [1, 'Quick'],
    [2, 'Slow'],
  ]);
});

test('a commit whose last step fails stores nothing', async () => {
  const store = await open(await newDatabase());
  const failing = (catalog) => ({
    ...planImport(catalog, { items: [item(1, 'A')] }),
    alongside: () => Promise.reject(new Error('no')),
  });
  await expect(store.commit({ author: TESTER, summary: 'fails' }, failing)).rejects.toThrow('no');
  expect([(await store.refresh()).order.size, store.head.version, await store.db.revision.count()]).toEqual([0, 0, 0]);
});
