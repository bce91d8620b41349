import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { toCatalogFile } from '../../src/catalog/file/write.ts';
import { FAULTS, loopbackSite } from '../sync/live/loopback-site.ts';
import { imported, openStore, tempFolder } from '../sync/support.ts';
import { item, uuid } from '../sync/synthetic-site.ts';
import { sharedPath } from './drupal-support.ts';

const recording = (name) => JSON.parse(readFileSync(sharedPath(`jsonapi/${name}.json`), 'utf8'));

/** Replays the recordings. Their links name the recorded host, which must never be asked. */
const recordedSite = (firstPages) =>
  loopbackSite(({ pathname, searchParams }, signedIn) => {
    if (pathname === '/jsonapi') return recording(signedIn ? 'index-reader' : 'index-wrong-password');
    if (!signedIn) return recording('item-error-wrong-password-collection');
    if (!pathname.endsWith('/ai_context_item')) return recording('item-error-404');
    const name = firstPages[/^\/(\w+)\/jsonapi/.exec(pathname)?.[1] ?? 'en'];
    if (!name) return recording('item-one-unknown-prefix');
    // The second page has no translations, and was recorded in one language.
    if (!searchParams.has('page[offset]')) return recording(name);
    return recording(
      name.endsWith('no-permission') ? 'item-collection-past-end' : name.replace(/collection-.*/, 'collection-p2'),
    );
  });

const MAP = { en: 'item-collection-p1', fr: 'item-collection-fr', de: 'item-collection-de' };
const languages = (pages) => ({
  FOLDER: tempFolder(
    Object.fromEntries(Object.keys(pages).map((code) => [`language.entity.${code}.yml`, `id: ${code}\n`])),
  ),
});
const statuses = ({ translations }) =>
  Object.fromEntries(Object.entries(translations).map(([language, { status }]) => [language, status]));

it.each([
  ['a map', MAP],
  ['rows', { en: 'rows-collection-p1', fr: 'rows-collection-fr' }],
])('reads items whose scope is %s', async (_, pages) => {
  const store = await openStore();
  await (await recordedSite(pages)).pull(store, languages(pages));
  const { items } = store.snapshot.catalog;
  expect(items.size).toBe(58);
  expect(items.get(1)).toMatchObject({
    uuid: uuid(1),
    scope: { use_case: ['working_with_text'], tag: ['5', '7'], language: ['en', 'fr'] },
    translations: { en: { label: 'en+fr published' }, fr: { label: 'fr publié' } },
  });
  expect([2, 5, 6, 9, 10].map((id) => [items.get(id).language, statuses(items.get(id))])).toEqual([
    ['en', { en: 'PUBLISHED' }],
    ['en', { en: 'PUBLISHED' }],
    ['fr', { fr: 'PUBLISHED' }],
    ['en', { en: 'PUBLISHED' }],
    ['en', { en: 'ARCHIVED', fr: 'PUBLISHED' }],
  ]);
  expect(items.get(8)).toMatchObject({ parent: uuid(1), inheritScope: true });
});

it('leaves the catalog wholly old, whichever request fails', async () => {
  const site = await recordedSite(MAP);
  const env = languages(MAP);
  const old = () => imported({ ...item(1), ...item(2), ...item(3), ...item(4), ...item(999) });
  const reference = await old();
  await site.pull(reference.store, env);
  const count = site.requests.length;
  expect([count, statuses(reference.item(uuid(3))), statuses(reference.item(uuid(999)))]).toEqual([
    9,
    { en: 'ARCHIVED' },
    { en: 'ARCHIVED' },
  ]);

  const { store } = await old();
  const version = store.snapshot.version;
  for (const fault of Object.values(FAULTS)) {
    for (let index = 0; index < count; index++) {
      site.failAt(index, fault);
      await expect(site.pull(store, env)).rejects.toMatchObject({ code: 'SYNC_FAILED' });
      expect((await store.refresh()).version).toBe(version);
    }
  }
  site.failAt(3, FAULTS['a 500']);
  await site.pull(store, { ...env, RETRIES: '1' });
  expect(toCatalogFile(store.snapshot.catalog)).toEqual(toCatalogFile(reference.store.snapshot.catalog));
});

it.each([
  ['a wrong password', MAP, { PASSWORD: 'wrong' }, 'the user name or password is wrong'],
  ['a missing permission', { en: 'item-collection-no-permission' }, {}, 'The account may see none'],
  ['a site that has switched it off', { en: 'internal-type-collection' }, {}, 'Sync through Drush instead'],
])('says so for %s', async (_, pages, env, message) => {
  const site = await recordedSite(pages);
  await expect(site.pull(await openStore(), env)).rejects.toThrow(message);
});
