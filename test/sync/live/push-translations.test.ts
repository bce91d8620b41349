import { describe, expect, it } from 'vitest';
import { put } from '../../../src/catalog/writes/change-set.ts';
import { codes, commit, editItem, exportFolder, tempFolder } from '../support.ts';
import { drushSite, value } from './drush-site.ts';

/** A pulled site whose third item has a French translation. */
async function translatedSite(state = 'published') {
  const site = await drushSite();
  const fr = {
    status: value(state === 'published'),
    label: value('Trois'),
    content: value('Texte.'),
    moderation_state: value(state),
  };
  site.change(({ items: [, , { document }] }) => {
    document.translations.fr = fr;
    Object.assign(document.default, { status: fr.status, moderation_state: fr.moderation_state });
  });
  await site.pull();
  return site;
}

describe('a translation that Drupal deleted', () => {
  async function withoutFrench(state?) {
    const site = await translatedSite(state);
    site.change(({ items }) => delete items[2].document.translations.fr);
    await site.pull();
    return site;
  }

  it('is not sent while it is archived here, even after an edit', async () => {
    const site = await withoutFrench();
    await editItem(site.store, '30', {}, { label: 'Modifié' }, 'fr');
    expect((await site.push()).changes).toEqual([]);
  });

  it('does not come back as a draft unless it is edited here', async () => {
    expect((await (await withoutFrench('draft')).push()).changes).toEqual([]);
  });

  it('is sent whole, with its state, once it is published here', async () => {
    const site = await withoutFrench();
    await editItem(site.store, '30', {}, { status: 'PUBLISHED' }, 'fr');
    await site.push();
    expect(site.state().items[2].document.translations.fr).toEqual({
      label: value('Trois'),
      description: [],
      purpose: [],
      content: value('Texte.'),
      status: value(true),
      moderation_state: value('published'),
    });
    expect(site.item(3).translations.fr).toMatchObject({ content: 'Texte.', status: 'PUBLISHED' });
  });
});

it.each([
  ['in its language', {}, { content: 'Nous.' }, 'fr', ['PENDING_DRAFT']],
  ['of a shared field', { priority: 1 }, {}, 'en', ['PENDING_DRAFT']],
  ['in another language', {}, { content: 'Ours.' }, 'en', []],
])('with a French draft on the site, judges an edit %s', async (_, fields, wording, language, expected) => {
  const site = await translatedSite();
  site.change(({ items }) => Object.assign(items[2], { draftLanguages: ['fr'] }));
  await editItem(site.store, '30', fields, wording, language);
  const report = await site.push();
  expect([codes(report), report.sent]).toEqual([expected, expected.length === 0]);
});

it('saves a shared field through the original, apart from a translation', async () => {
  const site = await translatedSite();
  await editItem(site.store, '30', { priority: 1 }, { content: 'Nous.' }, 'fr');
  await site.push();
  expect(site.state().pushes[0].items[0].revisions).toEqual([
    { language: 'en', fields: { priority: value(1) } },
    { language: 'fr', fields: { content: value('Nous.') } },
  ]);
});

it('says that a translation which was deleted here stays published there', async () => {
  const site = await translatedSite();
  await commit(site.store, () => ({
    items: put([{ ...site.item(3), translations: { en: site.item(3).translations.en } }]),
  }));
  for (const { notices } of [await site.push(), await exportFolder(site.store, tempFolder())])
    expect(notices).toContainEqual(
      expect.objectContaining({ code: 'DELETED_HERE', message: expect.stringContaining('fr of "Item 3" (30)') }),
    );
});
