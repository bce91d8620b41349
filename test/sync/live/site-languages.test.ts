import { expect, it } from 'vitest';
import { select } from '../../../src/selection/selection.ts';
import { Snapshot } from '../../../src/selection/snapshot/snapshot.ts';
import { editSettings, exportFolder, imported, plan, readBack, tempFolder } from '../support.ts';
import { beta5Site, configPath, SETTINGS, settingsFile } from '../synthetic-site.ts';

const site = (codes, more = {}) => ({
  [SETTINGS]: settingsFile(),
  [configPath('system.site')]: `default_langcode: ${codes[0]}\n`,
  ...Object.fromEntries(codes.map((code) => [configPath(`language.entity.${code}`), `id: ${code}\n`])),
  ...Object.fromEntries(Object.entries(more).map(([name, text]) => [configPath(`language.${name}`), text])),
});

async function read(files, ...requests) {
  const snapshot = Snapshot.empty.with((await plan(files)).changes);
  return requests.map((request) => {
    const { language, pages } = select(snapshot, request).request.situation;
    return [language, pages?.[0].path].join(' ').trim();
  });
}

const PAGES = ['/it/help', '/italiano/help', 'https://it.example/help', '/de/help'].map((path) => ({ path }));

it.each([
  ['path_prefix', ['en /it/help', 'it /help', 'en /help', 'en /de/help']],
  ['domain', ['en /it/help', 'en /italiano/help', 'it /help', 'en /de/help']],
])('a site that goes by %s has only its own prefixes or domains', async (source, expected) => {
  const negotiation = `url: { source: ${source}, prefixes: { en: '', it: italiano, de: de }, domains: { it: 'it.example:8080' } }`;
  expect(await read(site(['en', 'it'], { negotiation }), ...PAGES)).toEqual(expected);
});

it('a site with one language has no prefix', async () => {
  const withModule = site(['it'], { negotiation: 'url: { source: path_prefix, prefixes: { it: it } }' });
  const without = { [SETTINGS]: settingsFile(), [configPath('system.site')]: 'default_langcode: it\n' };
  expect([await read(withModule, PAGES[0]), await read(without, PAGES[0])]).toEqual([['it /it/help'], ['it /it/help']]);
});

it("a site's own mappings replace the default ones", async () => {
  const files = site(['en', 'nb', 'nn', 'zh-hant'], { mappings: 'map:\n  no: nn\n  x: en\n' });
  expect(await read(files, { language: 'no' }, { language: 'zh-TW' })).toEqual(['nn', 'zh-tw']);
});

it('prefixes and mappings that were set here come back from an export', async () => {
  const [{ store }, out] = [await imported(beta5Site()), tempFolder()];
  await editSettings(store, { onlyListedPrefixes: true, languageMappings: { pt: 'pt-br', nn: 'nb' } });
  await exportFolder(store, out);
  expect((await readBack(out)).settings).toEqual(store.snapshot.catalog.settings);
});
