import { expect, test } from 'vitest';
import { example, item, words } from '../support/catalogs.ts';
import { serve } from '../support/server.ts';

const findingsOf = async (api) => (await api.data('{ lint { nodes { code message fix } } }')).lint.nodes;

const global = { scope: { global: ['global'] } };
const bot = (fields = {}) => [{ id: 'bot', mode: 'BROAD', ...fields }];

test('the example has no finding', async () => {
  expect(await findingsOf(await serve(example()))).toEqual([]);
});

test.each([
  ...['/search?q=*', '/faq#top', '/fr/<front>', '/a\n/b'].map((pattern) => [
    'DANGLING_SECTION',
    `the pattern "${pattern}", which matches no page`,
    { items: [item(1, 'A', { exclude: { site_section: [`custom:${pattern}`, 'custom: /why%3F'] } })] },
  ]),
  [
    'DANGLING_SECTION',
    'the pattern "legal/*", which matches no page',
    { items: [item(1, 'A', { exclude: { site_section: ['custom:legal/*', 'custom:<front>', 'custom:*/print'] } })] },
  ],
  [
    'UNREACHABLE_ITEM',
    'No agent can receive "A" (1).',
    { agents: bot({ mode: 'MINIMAL' }), items: [item(1, 'A', { scope: { language: ['en'] } })] },
  ],
  [
    'UNREACHABLE_ITEM',
    '"A" (1)',
    { agents: bot(), items: [item(1, 'A', { scope: { language: ['fr'] }, exclude: { language: ['fr'] } })] },
  ],
  [
    'UNMATCHED_SUBSCRIPTION',
    'Did you mean "brand"?',
    { agents: bot({ subscriptions: { tag: ['barnd'] } }), items: [item(1, 'A', { scope: { tag: ['brand'] } })] },
  ],
  [
    'TOO_MANY_GLOBALS',
    'past the limit of 1: "A" (1)',
    { agents: bot({ maxGlobalItems: 1 }), items: [item(1, 'A', global), item(2, 'B', global)] },
  ],
  [
    'MUST_HAVES_OVER_BUDGET',
    'within 30 tokens: "A" (1)',
    { agents: bot({ maxTokens: 30, alwaysInclude: [1, 2] }), items: [item(1, 'A'), item(2, 'B')] },
  ],
  ['OVERSIZED_ITEM', 'the largest budget is 1200', { agents: bot(), items: [item(1, 'A', {}, words(1_300))] }],
  [
    'GUARANTEE_WITHOUT_FILTER',
    '"A" (1)',
    { items: [item(1, 'A', { inclusionMode: 'GUARANTEED_WHEN_RELEVANT', scope: { role: ['staff'] } })] },
  ],
  [
    'ALWAYS_AND_NEVER',
    'never wins',
    {
      agents: [...bot({ alwaysInclude: [1], neverInclude: [1] }), { id: 'other', mode: 'BROAD' }],
      items: [item(1, 'A')],
    },
  ],
  ['DANGLING_REFERENCE', '"drupal:7"', { agents: bot({ neverInclude: ['drupal:7'] }) }],
  [
    'DANGLING_REFERENCE',
    'The parent of "A" (1)',
    { items: [item(1, 'A', { parent: '00000000-0000-4000-8000-000000000009' })] },
  ],
  [
    'DANGLING_SECTION',
    'the section "blog"',
    { items: [item(1, 'A', { exclude: { site_section: ['blog', 'custom:/a'] } })] },
  ],
  ['SCOPE_LOST', '"A" (1)', { agents: bot(), items: [item(1, 'A', { scopeUnknown: true })] }],
  [
    'DUPLICATE_CONTENT',
    '"B" (2) has the same content as "A" (1)',
    { items: [item(1, 'A', {}, 'Be brief.'), item(2, 'B', {}, 'be\r\nbrief. ')] },
  ],
  [
    'UNPUBLISHED_PARENT',
    'its parent "A" (1)',
    { items: [{ id: 1, translations: { en: { label: 'A', published: false } } }, item(2, 'B', { parent: 1 })] },
  ],
])('%s: %s', async (code, message, catalog) => {
  expect(await findingsOf(await serve(catalog))).toEqual([
    { code, message: expect.stringContaining(message), fix: expect.stringMatching(/\.$/) },
  ]);
});

test('a translation is outdated from when its original is reworded until it is too', async () => {
  const api = await serve(example());
  const publish = async (input) => api.edit('updateItem', { ...(await api.item(3)), publish: true, ...input });
  await publish({ fields: { priority: 9 }, translations: [{ language: 'en', description: 'A note.' }] });
  expect(await findingsOf(api)).toEqual([]);
  await publish({ translations: [{ language: 'en', content: 'Claim nothing.' }] });
  expect(await findingsOf(api)).toMatchObject([
    { message: 'The French translation of "Claims we cannot make" (3) is older than its original.' },
  ]);
  await publish({ translations: [{ language: 'fr', content: 'Ne prétendez rien.' }] });
  expect(await findingsOf(api)).toEqual([]);
});
