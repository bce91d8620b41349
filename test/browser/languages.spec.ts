import { button, expect, field, follow, goOn, question, test } from './support.ts';

test('prefixes and mappings of languages are set in the settings', async ({ page, start }) => {
  const server = await start();
  await follow(page, 'Settings');
  await page.getByText('Further prefixes and host names').click();
  await page.getByRole('switch', { name: 'Only these prefixes count' }).check();
  await page.getByText('Other codes for a language').click();
  const mappings = field(page, 'Language mappings');
  await mappings.fill('oc');
  await mappings.press('Enter');
  await button(page, 'Save settings').click();
  await expect(page.getByText('Expected a language code').first()).toBeVisible();
  await mappings.press('Backspace');
  await mappings.fill('oc = fr');
  await mappings.press('Enter');
  await button(page, 'Save settings').click();
  // An item that is kept off /terms would no longer be kept off /fr/terms.
  await goOn(question(page, 'This would expose 1 item'), 'Expose and save');
  await expect(page.getByText('Settings saved')).toBeVisible();
  await expect(button(page, 'Save settings')).toBeHidden();
  const { settings } = await server.api('{ settings { onlyListedPrefixes languageMappings { language value } } }');
  expect(settings).toEqual({
    onlyListedPrefixes: true,
    languageMappings: expect.arrayContaining([
      { language: 'oc', value: 'fr' },
      { language: 'no', value: 'nb' },
    ]),
  });
});
