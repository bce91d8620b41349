import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './support.ts';

const LOOKS = {
  light: { colorScheme: 'light', width: 1280 },
  dark: { colorScheme: 'dark', width: 1280 },
  phone: { colorScheme: 'light', width: 375 },
};

/** Runs axe on what is on the screen, in each look, and leaves a screenshot of each in test-results. */
export async function inspect(page, name) {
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
