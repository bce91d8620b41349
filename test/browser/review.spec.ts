import { button, confirm, expect, field, test } from './support.ts';

const CATALOG = {
  agents: [{ id: 'bot', label: 'Bot' }],
  items: [
    {
      id: 1,
      inclusionMode: 'GUARANTEED_WHEN_RELEVANT',
      scope: { site_section: ['custom:/shop/*'] },
      translations: { en: { label: 'Prices', content: 'Name the price, with tax.' } },
    },
  ],
  checks: [{ id: 'quiet', blocking: true, request: { agent: 'bot' }, expect: { textExcludes: ['voucher'] } }],
};

test("editing a check keeps its words and that it blocks, and impact names an item's own page", async ({
  page,
  start,
}) => {
  const server = await start({ catalog: CATALOG });
  await server.open('/health/checks');
  await expect(page.getByRole('listitem').filter({ hasText: 'quiet' })).toContainText(
    /Blocking.*“voucher” not in the text/,
  );
  await button(page, 'Edit quiet').click();
  const forbidden = field(page, 'Words that must not be in the text');
  await forbidden.pressSequentially('free, today');
  await forbidden.press('Enter');
  await confirm(page, 'Save check');
  expect((await server.api('{ checks { blocking expect { textExcludes } } }')).checks).toEqual([
    { blocking: true, expect: { textExcludes: ['voucher', 'free, today'] } },
  ]);

  await server.open('/items/1');
  await button(page, 'More').click();
  await page.getByRole('menuitem', { name: 'Archive the item' }).click();
  await expect(page.getByRole('dialog')).toContainText(/Bot, in English, on \/shop\/example.*Leaves Prices/);
});
