import { expect, test } from 'vitest';
import { Catalog } from '../../../src/catalog/catalog.ts';
import { resolveConflicts } from '../../../sync/jobs/resolve.ts';
import { planWithoutDatabase, pull } from '../../../sync/run/pull.ts';
import { loadConflicts } from '../../../sync/state/conflicts.ts';
import { TESTER } from '../../support/author.ts';
import { codes, editItem, imported, tempFolder, writeFiles } from '../support.ts';
import { beta5Site, item, itemPath } from '../synthetic-site.ts';
import { notesSource } from './notes-source.ts';

const NOTES = { 'Dates.txt': 'Write 3 May.', 'Names.txt': 'Spell names out.', 'Units.txt': 'Use metres.' };

/** A catalog that a Drupal folder and a folder of notes both feed. */
async function twoSources() {
  const site = await imported(beta5Site());
  const { store } = site;
  const fromDrupal = store.snapshot.catalog;
  const folder = tempFolder(NOTES);
  const pullNotes = async (files = {}, options = {}) =>
    pull(store, notesSource(writeFiles(folder, files)), { author: TESTER, ...options });
  const note = (label) =>
    store.snapshot.catalog.itemsById().find(({ translations }) => translations.en.label === label);
  const textOf = (label) => note(label).translations.en;
  await pullNotes();
  return { site, store, fromDrupal, pullNotes, note, textOf };
}

test("a second source creates, updates and archives its own items, and leaves Drupal's alone", async () => {
  const { store, fromDrupal, pullNotes, textOf } = await twoSources();
  expect(textOf('Dates')).toMatchObject({ content: 'Write 3 May.', status: 'PUBLISHED' });

  const { plan } = await pullNotes({ 'Dates.txt': 'Write May 3.', 'Units.txt': null });
  expect([textOf('Dates').content, textOf('Units').status]).toEqual(['Write May 3.', 'ARCHIVED']);
  expect(plan.notices).toMatchObject([
    { code: 'ARCHIVED', message: expect.stringMatching(/^The notebook has deleted/) },
  ]);

  const { catalog } = store.snapshot;
  expect(catalog.itemsById().slice(0, -3)).toEqual(fromDrupal.itemsById());
  for (const part of ['settings', 'scopes', 'agents']) expect(catalog[part]).toEqual(fromDrupal[part]);
});

test('Drupal and a further folder leave those items alone, and a pull with nothing new stores nothing', async () => {
  const { site, store, pullNotes, textOf } = await twoSources();
  await site.again({ ...item(1, { content: 'Changed in Drupal.' }), [itemPath(2)]: null });
  await pull(store, notesSource(tempFolder({ 'Tone.txt': 'Be brief.' }), 'the diary'), { author: TESTER });
  expect([site.item('1').translations.en.content, site.item('2').translations.en.status]).toEqual([
    'Changed in Drupal.',
    'ARCHIVED',
  ]);
  expect((await pullNotes()).version).toBeUndefined();
  expect(['Dates', 'Names', 'Units', 'Tone'].map((label) => textOf(label).status)).toEqual(Array(4).fill('PUBLISHED'));
});

test('each source keeps its own conflicts, and they are resolved one by one or all at once', async () => {
  const { site, store, pullNotes, note, textOf } = await twoSources();
  for (const reference of ['1', note('Dates').uuid, note('Names').uuid])
    await editItem(store, reference, {}, { content: 'Ours.' });
  await site.again(item(1, { content: "Drupal's." }));
  const { plan } = await pullNotes({ 'Dates.txt': 'Theirs.', 'Names.txt': 'Theirs.' });
  expect([codes(plan), plan.conflicts.length, textOf('Dates').content]).toEqual([['CONFLICT'], 2, 'Ours.']);
  expect(plan.notices[0].message).toContain('Both the notebook and this catalog changed');
  expect([(await site.again()).conflicts.length, (await loadConflicts(store.db)).length]).toEqual([1, 3]);

  const { id } = plan.conflicts.find(({ subject }) => subject === note('Names').uuid);
  const first = await resolveConflicts(store, { author: TESTER, prefer: 'LOCAL', only: [id] });
  expect(first.plan.conflicts.map(({ sourceName }) => sourceName).sort()).toEqual(['Drupal', 'the notebook']);

  await resolveConflicts(store, { author: TESTER, prefer: 'SOURCE' });
  await pullNotes();
  expect([site.item('1').translations.en.content, textOf('Dates').content, textOf('Names').content]).toEqual([
    "Drupal's.",
    'Theirs.',
    'Ours.',
  ]);
  expect(await loadConflicts(store.db)).toEqual([]);
});

test('a second source is read without a database too', async () => {
  const { changes } = await planWithoutDatabase(notesSource(tempFolder(NOTES)));
  expect(Catalog.empty.with(changes).items.size).toBe(3);
});
