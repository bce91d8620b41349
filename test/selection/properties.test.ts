import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUCKETS } from '../../src/catalog/buckets.ts';
import { plainSelection, plainVerdict } from '../../src/selection/plain-result.ts';
import { select } from '../../src/selection/selection.ts';
import { item, snapshotOf, words } from '../support/catalogs.ts';
import { randomWorlds } from '../support/random.ts';

const ids = (verdicts) => verdicts.map((verdict) => verdict.item.id);

/** `prepare` gives the test for each request of a catalog. */
const forAll = (prepare) =>
  fc.assert(
    fc.property(randomWorlds(), ({ catalog, requests }) => requests.forEach(prepare(snapshotOf(catalog), catalog))),
    { seed: 10, numRuns: 60, endOnFailure: true },
  );

test('every item has exactly one verdict, and is in the text at most once', () =>
  forAll((snapshot, catalog) => (request) => {
    const selection = select(snapshot, request);
    const listed = [...BUCKETS.flatMap((bucket) => selection.bucket(bucket).slice()), ...selection.excluded().slice()];
    expect(ids(listed).sort((a, b) => a - b)).toEqual(catalog.items.map(({ id }) => id));
    const inText = [...selection.text.matchAll(/^- id: (\d+)$/gm)].map(([, id]) => Number(id));
    expect(inText).toEqual([...new Set(ids(selection.items))]);
  }));

test('what Minimal delivers is a prefix of what Relevant does, and that of what Broad does', () =>
  forAll((snapshot) => (request) => {
    const [minimal, relevant, broad] = ['MINIMAL', 'RELEVANT', 'BROAD'].map((mode) =>
      ids(select(snapshot, { ...request, mode }).items),
    );
    expect(relevant.slice(0, minimal.length)).toEqual(minimal);
    expect(broad.slice(0, relevant.length)).toEqual(relevant);
  }));

test('never include beats everything', () =>
  forAll((snapshot) => (request) => {
    const delivered = ids(select(snapshot, request).items).map(String);
    const after = select(snapshot, {
      ...request,
      alwaysInclude: delivered,
      conditional: delivered,
      neverInclude: delivered,
    });
    expect(ids(after.items).filter((id) => delivered.includes(String(id)))).toEqual([]);
  }));

test('nothing that a consumer can read has text of an unpublished or inaccessible translation', () =>
  forAll((_, catalog) => {
    for (const { translations, viewRoles } of catalog.items) {
      for (const translation of Object.values(translations)) {
        if (!translation.published || viewRoles?.length === 0)
          Object.assign(translation, { label: 'SECRET', content: 'SECRET' });
      }
    }
    const snapshot = snapshotOf(catalog);
    return (request) => {
      const selection = select(snapshot, request, { audience: 'consumer' });
      const explained = catalog.items.flatMap(({ uuid }) => selection.explain(uuid) ?? []);
      const listed = [
        ...BUCKETS.flatMap((bucket) => selection.bucket(bucket).slice()),
        ...selection.excluded().slice(),
      ];
      expect(JSON.stringify([plainSelection(selection), [...explained, ...listed].map(plainVerdict)])).not.toMatch(
        /SECRET|undefined/,
      );
      expect(ids(listed).sort()).toEqual(ids(explained).sort());
    };
  }));

test('adding an item that is out at admission changes no byte of the text', () =>
  forAll((snapshot, catalog) => {
    const prominent = { priority: 99, scope: { global: ['global'] } };
    const added = [
      item(901, 'Closed', { ...prominent, viewRoles: [] }),
      item(902, 'Lost', { ...prominent, scopeUnknown: true }),
      { id: 903, ...prominent, translations: { en: { label: 'Draft', published: false } } },
    ];
    const larger = snapshotOf({ ...catalog, items: [...catalog.items, ...added] });
    return (request) => expect(select(larger, request).text).toBe(select(snapshot, request).text);
  }));

test('the order in which items, values and keys were written changes no byte of the answer', () => {
  const reversed = (value) => {
    if (Array.isArray(value)) return value.map(reversed).reverse();
    return value && typeof value === 'object'
      ? Object.fromEntries(
          Object.entries(value)
            .map(([key, inner]) => [key, reversed(inner)])
            .reverse(),
        )
      : value;
  };
  const answer = (selection) =>
    JSON.stringify([plainSelection(selection), selection.excluded().slice().map(plainVerdict)]);
  forAll((snapshot, catalog) => {
    const other = snapshotOf(reversed(catalog));
    return (request) =>
      expect(answer(select(other, { ...reversed(request), aliases: request.aliases }))).toBe(
        answer(select(snapshot, request)),
      );
  });
});

test('a larger budget can remove a small item, by making room for a large one ahead of it', () => {
  const snapshot = snapshotOf({
    settings: { mode: 'BROAD', overflow: 'SKIP' },
    items: [item(1, 'Large', { priority: 10 }, words(100)), item(2, 'Small')],
  });
  expect(ids(select(snapshot, { maxTokens: 50 }).items)).toEqual([2]);
  expect(ids(select(snapshot, { maxTokens: 120 }).items)).toEqual([1]);
});
