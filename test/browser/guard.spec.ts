// What the console does when a write would lift a restriction or break a check.
import { item } from '../sync/synthetic-site.ts';
import { drupal, syncFiles } from './drupal.ts';
import { inspect } from './inspect.ts';
import { button, confirm, expect, field, goOn, publish, question, stored, test } from './support.ts';

const CATALOG = {
  agents: [{ id: 'bot', label: 'Bot', mode: 'BROAD' }],
  scopes: { site_section: { sections: { legal: { label: 'Legal', patterns: ['/terms', '/privacy'] } } } },
  items: [
    {
      id: 1,
      exclude: { site_section: ['legal'] },
      translations: { en: { label: '<b>Jokes</b>', content: 'Be funny.' } },
    },
    { id: 2, translations: { en: { label: 'Prices', content: 'Name the price.' } } },
  ],
  checks: [
    { id: 'sober', blocking: true, request: { agent: 'bot', path: '/terms' }, expect: { excludes: ['1'] } },
    { id: 'priced', request: { agent: 'bot' }, expect: { textIncludes: ['the price'] } },
  ],
};

async function saveCheck(server, input) {
  const saved = await server.api('mutation ($input: SaveCheckInput!) { saveCheck(input: $input) { __typename } }', {
    input,
  });
  expect(saved.saveCheck.__typename).toBe('Saved');
}

test('an edit that exposes an item and breaks a blocking check takes two decisions', async ({ page, start }) => {
  const server = await start({ catalog: CATALOG });
  const patterns = async () =>
    (await server.api('{ scope(id: "site_section") { sections { patterns } } }')).scope.sections[0].patterns;
  const sent = [];
  page.on('request', (request) => {
    if (request.postData()?.includes('mutation SaveSection')) sent.push(request.postDataJSON().variables.input);
  });
  await server.open('/settings/sections');
  await button(page, 'Edit Legal').click();
  await field(page, 'Paths').fill('/privacy');
  await button(page, 'Save section').dblclick();
  const exposes = question(page, 'This would expose 1 item');
  await expect(exposes).toContainText('the section "legal" changes');
  await expect(exposes.getByRole('link', { name: '<b>Jokes</b>' })).toHaveAttribute('href', '/items/1');
  await inspect(page, 'exposes');

  await page.keyboard.press('Escape');
  await expect(page.getByRole('alert')).toContainText('choose “Expose and save”');
  await expect(field(page, 'Paths')).toHaveValue('/privacy');
  await button(page, 'Save section').click();
  await expect(button(exposes, 'Go back')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(exposes).toBeHidden();

  await button(page, 'Save section').click();
  await goOn(exposes, 'Expose and save');
  const breaks = question(page, 'This would break a blocking check');
  await expect(breaks).toContainText('sober');
  await inspect(page, 'breaks');
  expect(await patterns()).toEqual(['/terms', '/privacy']);
  await goOn(breaks, 'Break and save');
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await expect(page.getByRole('alert')).toContainText('Section saved, but 1 check now fails');
  expect(await patterns()).toEqual(['/privacy']);
  expect(sent.slice(-3)).toEqual([
    sent[0],
    { ...sent[0], allowWidening: true },
    { ...sent[0], allowWidening: true, allowBrokenChecks: true },
  ]);
});

test('restoring a revision that was open to more roles asks first', async ({ page, start }) => {
  const server = await start({ catalog: CATALOG });
  await server.editItem(1, { fields: { viewRoles: ['staff'] } });
  await server.open('/items/1');
  await page.getByRole('tab', { name: 'History' }).click();
  await page
    .getByRole('button', { name: /^Revision/ })
    .last()
    .click();
  await button(page, 'Restore as draft').click();
  const exposes = question(page, 'This would expose 1 item');
  await expect(exposes).toContainText('Once its draft is published');
  await goOn(exposes, 'Expose and save');
  await expect(page.getByText('Has unpublished edits')).toBeVisible();
  await publish(page);
  expect(await stored(server, 1, 'fields { viewRoles }')).toEqual({ fields: { viewRoles: null } });
});

test('a save that breaks a check says so until it is dismissed', async ({ page, start }) => {
  const server = await start({ catalog: CATALOG });
  await server.open('/items/2');
  await field(page, 'Guidance').fill('Say nothing of money.');
  await publish(page);
  const warning = page.getByRole('alert');
  await expect(warning).toContainText(/Published, but 1 check now fails.*“priced”.*the price/);
  await inspect(page, 'broken-check');
  await button(warning, 'Dismiss').click();
  await expect(warning).toBeHidden();
});

test('the post-update goes past a blocking check only when told to', async ({ page, start }) => {
  const server = await start({ drupal });
  await server.editItem(3, { fields: { scope: [{ scope: 'site_section', values: ['blog'] }] } });
  await saveCheck(server, {
    id: 'ranked',
    blocking: true,
    request: { agent: 'writer', path: '/blog/a' },
    expect: { buckets: [{ item: '3', bucket: 'SCOPE_SCORED' }] },
  });
  await server.open('/settings/post-update');
  await button(page, 'Start a dry run').click();
  await button(page, 'Apply the post-update').click();
  const breaks = question(page, 'This would break a blocking check');
  await expect(breaks).toContainText('ranked');
  await button(breaks, 'Go back').click();
  expect((await server.api('{ settings { postUpdated } }')).settings.postUpdated).toBe(false);
  await button(page, 'Apply the post-update').click();
  await goOn(breaks, 'Break and save');
  await expect(page.getByText('This catalog has had the post-update')).toBeVisible();
  await expect(page.getByText('Post-update applied, but 1 check now fails')).toBeVisible();
});

test('a text that a sync keeps unpublished says why, and publishing it names the broken check', async ({
  page,
  start,
}) => {
  const server = await start({ drupal: item(1) });
  const { version } = await stored(server, 1, 'version');
  await server.api(`mutation { unpublishItem(input: { id: 1, version: "${version}" }) { __typename } }`);
  await saveCheck(server, { id: 'gone', request: { language: 'fr', mode: 'BROAD' }, expect: { excludes: ['1'] } });
  await syncFiles(server, item(1, { fr: { label: 'Un', content: 'Bonjour.' } }));
  await server.open('/items/1');
  await expect(page.getByText('A sync keeps this item unpublished in French')).toBeVisible();
  await inspect(page, 'item-kept-unpublished');
  await button(page, 'Publish…').click();
  await expect(page.getByRole('checkbox', { name: 'French (kept unpublished by a sync)' })).not.toBeChecked();
  await confirm(page, 'Cancel');
  await page.getByRole('link', { name: 'the conflict' }).click();
  await expect(page.getByText('its French text is kept unpublished until you decide')).toBeVisible();
  await expect(button(page, 'Keep it unpublished')).toBeVisible();
  await inspect(page, 'kept-unpublished');
  await button(page, 'Publish it').click();
  await expect(page.getByRole('alert')).toContainText('Conflict resolved, but 1 check now fails');
  expect((await stored(server, 1, 'translations { language status }')).translations).toContainEqual({
    language: 'fr',
    status: 'PUBLISHED',
  });
});

test('deleting an agent says what becomes of its keys, and the key shows it', async ({ page, start }) => {
  const server = await start({ catalog: { agents: CATALOG.agents } });
  await server.newKey({ name: 'Website', level: 'SELECT', agents: ['bot'] });
  await server.open('/agents/bot');
  await button(page, 'Delete…').click();
  await expect(page.getByRole('dialog')).toContainText('Every select key that may act as it loses that right');
  await confirm(page, 'Delete');
  await server.open('/settings/keys');
  await expect(page.getByRole('row', { name: 'Website' })).toContainText('its agent was deleted');
  await inspect(page, 'key-without-agent');
});

test('restoring a revision asks before it replaces a draft', async ({ page, start }) => {
  const server = await start({ catalog: CATALOG });
  await server.editItem(1, { fields: { priority: 10 }, publish: false });
  await server.open('/items/1');
  await page.getByRole('tab', { name: 'History' }).click();
  await page
    .getByRole('button', { name: /^Revision/ })
    .last()
    .click();
  await button(page, 'Restore as draft').click();
  expect(await stored(server, 1, 'draft { edits }')).toEqual({ draft: { edits: ['priority'] } });
  await button(page, 'Replace').click();
  await expect.poll(() => stored(server, 1, 'draft { edits }')).toEqual({ draft: null });
});
