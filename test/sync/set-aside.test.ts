import { expect, test } from 'vitest';
import { deliveredBy } from '../guard/support.ts';
import { codes, exportInPlace, imported, statuses } from './support.ts';
import { beta5Site, item, itemPath } from './synthetic-site.ts';

const NUL = { content: '"Before\\0after."' };
const NO_LABEL = { label: "''" };
const site = () => imported({ ...beta5Site(), ...item(3), ...item(4, { parent: 3 }), ...item(5) });

test.each([
  ['a NUL', NUL, /content.*NUL/],
  ['no label', NO_LABEL, /needs a label/],
  ['a grandchild', { parent: 4 }, /one level deep/],
  ['its own parent', { parent: 6 }, /its own parent/],
  ['a priority that is no number', { priority: 'high' }, /priority/],
])(
  'a new item with %s is reported by every pull until it is mended, and the rest arrives',
  async (_, fields, cause) => {
    const { again, store } = await site();
    for (const files of [{ ...item(6, fields), ...item(5, { state: 'archived' }) }, {}]) {
      const { notices } = await again(files);
      expect(notices).toMatchObject([{ code: 'SET_ASIDE', message: expect.stringMatching(cause) }]);
      expect(deliveredBy(store)).toEqual([1, 3, 4]);
    }
    expect([codes(await again(item(6))), deliveredBy(store)]).toEqual([[], [1, 3, 4, 6]]);
  },
);

test('of a new chain of three, only the grandchild is set aside', async () => {
  const { again, store } = await site();
  await again({ ...item(6), ...item(7, { parent: 6 }), ...item(8, { parent: 7 }) });
  expect(deliveredBy(store)).toEqual([1, 3, 4, 5, 6, 7]);
});

test.each([
  ['nothing else', {}, ['editor', 'writer']],
  ['fewer roles', { scope: { role: 'editor' } }, ['editor']],
  ['more roles', { scope: { role: ['editor', 'writer', 'guest'] } }, ['editor', 'writer']],
  ['no role', { scope: undefined }, ['editor', 'writer']],
  ['other roles', { scope: { role: 'guest' } }, []],
  ['an unpublishing', { state: 'archived' }, []],
  ['a scope that cannot be read', { scope: { entity_type: 'article' } }, []],
  ['a parent', { scope: undefined, parent: 3 }, []],
])('a known item with a NUL and %s keeps its text, and takes only restrictions', async (_, fields, expected) => {
  const drupal = await site();
  const rolesThatGetIt = () =>
    ['anonymous', 'editor', 'writer', 'guest'].filter((role) =>
      deliveredBy(drupal.store, { roles: [role] }).includes(2),
    );
  await drupal.again(item(2, { scope: { role: ['editor', 'writer'] }, ...fields, ...NUL }));
  expect([rolesThatGetIt(), drupal.item('2').translations.en.content]).toEqual([expected, 'Line one.\r\nLine 2.']);
  expect((await exportInPlace(drupal)).diff[itemPath(2)]).toBeUndefined();
  // Put back exactly as it was, it is as it was.
  expect([codes(await drupal.again(beta5Site())).includes('SET_ASIDE'), rolesThatGetIt()]).toEqual([
    false,
    ['editor', 'writer'],
  ]);
});

test('a translation that Drupal deletes from an item that is set aside is archived', async () => {
  const drupal = await site();
  await drupal.again(item(1, NO_LABEL));
  expect(statuses(drupal.item('1'))).toEqual(['PUBLISHED', 'ARCHIVED']);
});
