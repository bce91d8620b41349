// Every view, in light, in dark and on a phone. Their screenshots are left in test-results.
import AxeBuilder from '@axe-core/playwright';
import { drupal, syncIntoConflict } from './drupal.ts';
import { button, choose, expect, field, test } from './support.ts';

const LOOKS = {
  light: { colorScheme: 'light', width: 1280 },
  dark: { colorScheme: 'dark', width: 1280 },
  phone: { colorScheme: 'light', width: 375 },
};

async function inspect(page, name) {
  await page.waitForLoadState('networkidle');
  await expect(page.getByRole('heading', { level: 1, includeHidden: true })).toBeAttached();
  await expect(page.locator('[aria-label="Loading"], [data-stale="true"]')).toHaveCount(0);
  await expect(page.getByText('This could not be loaded')).toHaveCount(0);
  const fullPage = (await page.getByRole('dialog').count()) === 0;
  for (const [look, { colorScheme, width }] of Object.entries(LOOKS)) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 900 });
    await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', colorScheme);
    await page.screenshot({ path: test.info().outputPath(`${name}-${look}.png`), fullPage, caret: 'initial' });
    const { violations } = await new AxeBuilder({ page })
      .setLegacyMode()
      .options({ resultTypes: ['violations'], preload: false })
      .analyze();
    const serious = violations
      .filter(({ impact }) => impact === 'serious' || impact === 'critical')
      .flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`));
    expect.soft(serious, `${name}, ${look}`).toEqual([]);
    const sideways = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
    expect.soft(sideways, `${name}, ${look}: scrolls sideways`).toBeLessThanOrEqual(0);
  }
  await page.setViewportSize({ width: LOOKS.light.width, height: 900 });
}

const press = (name) => (page) => button(page, name).click();
const E_BIKE = '/?agent=writer&path=/bikes/city-seven&type=node:product&term=7&budget=340';

const VIEWS = {
  Preview: {
    preview: [E_BIKE],
    'preview-compared': ['/?agent=writer&path=/journal/spring&type=node:article&compare=on&why=11'],
    'save-check': [E_BIKE, press('Save as check')],
  },
  Items: {
    items: ['/items'],
    'item-new': ['/items/new'],
    item: [
      '/items/13',
      async (page) => {
        await field(page, 'Translation').selectOption('German');
        await choose(page.getByRole('group', { name: 'German' }), 'View of the guidance', 'Preview');
      },
    ],
    history: ['/items/14', (page) => page.getByRole('tab', { name: 'History' }).click()],
    publish: ['/items/25', (page) => press('Publish…')(page).then(() => page.getByRole('dialog').waitFor())],
  },
  Agents: {
    agents: ['/agents'],
    'agent-new': ['/agents', press('New agent')],
    agent: ['/agents/writer'],
    examples: ['/examples'],
  },
  Health: {
    findings: ['/health'],
    checks: ['/health/checks'],
    usage: ['/health/usage'],
    'not-found': ['/items/999'],
  },
  Settings: {
    settings: ['/settings'],
    scopes: ['/settings/scopes'],
    'scope-new': ['/settings/scopes', press('New scope')],
    values: ['/settings/scopes/taxonomy'],
    value: ['/settings/scopes/taxonomy', press('Edit E-bikes')],
    sections: ['/settings/sections'],
    section: ['/settings/sections', press('Edit Shop')],
    keys: ['/settings/keys'],
    'key-new': ['/settings/keys', press('New key')],
  },
};

for (const [area, views] of Object.entries(VIEWS)) {
  test(`${area} has no serious axe finding`, async ({ page, start }) => {
    const server = await start();
    await server.recordUsage();
    const { secret } = await server.newKey({ name: 'Website', level: 'SELECT', agents: ['writer'] });
    await server.api('{ select(request: { agent: "writer" }) { text } }', {}, secret);
    await server.editItem(1, { translations: [{ language: 'en', purpose: 'How we write and sound' }] });
    await server.editItem(14, {
      fields: { scope: [{ scope: 'tag', values: ['legal'] }], inclusionMode: 'GUARANTEED_WHEN_RELEVANT' },
    });
    for (const [name, [path, act]] of Object.entries(views)) {
      await server.open(path);
      await act?.(page);
      await inspect(page, name);
    }
  });
}

test('signing in and the Drupal views have no serious axe finding', async ({ page, start }) => {
  const server = await start({ drupal, signIn: false });
  await server.open('/');
  await inspect(page, 'sign-in');
  await page.goto(server.link);
  await syncIntoConflict(page, server);
  await inspect(page, 'sync');
  await server.open('/health/conflicts');
  await inspect(page, 'conflicts');
  await server.open('/settings/post-update');
  await button(page, 'Start a dry run').click();
  await expect(button(page, 'Apply the post-update')).toBeVisible();
  await inspect(page, 'post-update');
});
