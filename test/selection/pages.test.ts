import { expect, test } from 'vitest';
import { normalizePattern } from '../../src/selection/scopes/path-patterns.ts';
import { select } from '../../src/selection/selection.ts';
import { item, snapshotOf } from '../support/catalogs.ts';
import { serve } from '../support/server.ts';

const SETTINGS = { languages: ['en', 'fr', 'it'], languagePrefixes: { it: 'italiano' } };

function resultOf(pattern, request, settings = {}) {
  const items = [item(1, 'A', { scope: { site_section: [`custom:${pattern}`] } })];
  const { scopes } = select(snapshotOf({ settings: { ...SETTINGS, ...settings }, items }), request).explain('1');
  return scopes.find(({ scope }) => scope === 'site_section').result;
}

const languageOf = (request, settings = {}) =>
  select(snapshotOf({ settings: { ...SETTINGS, ...settings } }), request).language;

test.each([
  ['/caf%C3%A9/*', { path: '/café/menu' }, 'MATCH'],
  ['/cafe\u0301/*', { path: '/CAF%C3%89/menu' }, 'MATCH'],
  ['/café/*', { path: '/cafe%CC%81/menu' }, 'MATCH'],
  ['/café/*', { path: '/caf%C3%A9/50%-off' }, 'MATCH'],
  ['/caf%C3%A9/50%-off', { path: '/café/50%25-off' }, 'MATCH'],
  ['/a%2Ab', { path: '/a*b' }, 'MATCH'],
  ['/a%2Ab', { path: '/axb' }, 'NO_MATCH'],
  [' /blog', { path: '/blog' }, 'MATCH'],
  ['/fr/blog/*', { path: '/fr/blog/a' }, 'MATCH'],
  ['/fr/blog/*', { path: '/fr/node/5', aliases: ['/blog/a'] }, 'MATCH'],
  ['/fr/blog/*', { path: '/blog/a' }, 'NO_MATCH'],
  ['/fr/blog/*', { path: '/it/blog/a' }, 'NO_MATCH'],
  ['/fr', { path: '/fr/' }, 'MATCH'],
  ['/fr', { path: '/' }, 'NO_MATCH'],
  ['/italiano/*', { path: '/it/a' }, 'MATCH'],
  ['/it/*', { path: '/fr/it/helpdesk' }, 'MATCH'],
  ['<front>', { path: '' }, 'NEUTRAL'],
  ['<front>', { path: ' ', referer: '', aliases: [''] }, 'NEUTRAL'],
  ['<front>', { path: '/blog', aliases: [' '] }, 'NO_MATCH'],
  ['/blog', { path: '', referer: ' https://example.com/blog\n' }, 'MATCH'],
  ['/blog', { path: ' /fr/blog ' }, 'MATCH'],
  ['/blog', { aliases: ['\t/blog/ '] }, 'MATCH'],
])('the pattern %j, for %j, gives %s', (pattern, request, result) => {
  expect(resultOf(pattern, request)).toBe(result);
});

test('a pattern has one spelling', () => {
  expect(['/Caf%C3%A9/*/', ' /cafe\u0301/*', '/', '<FRONT>/'].map(normalizePattern)).toEqual([
    '/café/*',
    '/café/*',
    '/',
    '<front>',
  ]);
});

test("a language's code is part of the path where only the listed prefixes count", () => {
  const only = { onlyListedPrefixes: true };
  expect(['/it/helpdesk', '/italiano/helpdesk'].map((path) => languageOf({ path }, only))).toEqual(['en', 'it']);
  expect(resultOf('/helpdesk', { path: '/it/helpdesk' }, only)).toBe('NO_MATCH');
});

test('a prefix or a host name is found however it is spelled', () => {
  const settings = { languagePrefixes: { fr: 'français' }, languageDomains: { it: 'città.example' } };
  const paths = ['/franc%CC%A7ais/a', 'https://xn--citt-3na.example/', 'https://Città.example.:8443/'];
  expect(paths.map((path) => languageOf({ path }, settings))).toEqual(['fr', 'it', 'it']);
});

test.each([
  ['zh-TW', 'zh-hant'],
  ['zh_CN', 'zh-hans'],
  ['zh-Hant-HK', 'zh-hant'],
  ['pt', 'pt-pt'],
  ['pt-BR', 'pt-br'],
  ['no-NO', 'nb'],
  ['constructor', 'constructor'],
])('the language %s is read as %s', (language, expected) => {
  expect(languageOf({ language }, { languages: ['zh-hans', 'zh-hant', 'pt-pt', 'pt-br', 'nb'] })).toBe(expected);
});

test('the prefixes and mappings are set through GraphQL', async () => {
  const api = await serve({ settings: { languages: ['en', 'nb', 'pt-br'] } });
  const languageMappings = [{ language: 'pt', value: 'pt-br' }];
  const { version } = (await api.data('{ settings { version } }')).settings;
  await api.edit('updateSettings', { version, onlyListedPrefixes: true, languageMappings });
  expect((await api.data('{ settings { onlyListedPrefixes languageMappings { language value } } }')).settings).toEqual({
    onlyListedPrefixes: true,
    languageMappings,
  });
  const requests = [{ language: 'pt' }, { language: 'no' }, { path: '/nb/a' }];
  const answers = await Promise.all(requests.map((request) => api.select(request, 'language')));
  expect(answers.map(({ language }) => language)).toEqual(['pt-br', 'no', 'en']);
});
