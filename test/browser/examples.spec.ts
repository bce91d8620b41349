// The four worked examples, each set up through the forms and read off the Preview page.
import { button, choose, expect, field, follow, pick, publish, region, test } from './support.ts';

const LABEL = 'Article rules';
const TEXT = 'Name the author and the date.';

const catalog = {
  settings: { languages: ['en', 'fr'] },
  scopes: {
    use_case: { values: { text: { label: 'Working with text' } } },
    entity_type: { values: { 'node:article': { label: 'Article' }, 'node:product': { label: 'Product' } } },
  },
  agents: [
    { id: 'editor', label: 'Copy editor', subscriptions: { use_case: ['text'] } },
    { id: 'other', label: 'Other' },
  ],
  items: [
    { scope: { use_case: ['text'] }, translations: { en: { label: 'House style', content: 'Be brief. '.repeat(30) } } },
  ],
};

const sentence = (page) => region(page, 'When it is included');
const explanation = (page) => region(page, 'Explanation');
const prompt = (page) => region(page, 'Prompt text');

async function writeItem(page) {
  await follow(page, 'Items');
  await follow(page, 'New item');
  await field(page, 'Label').fill(LABEL);
  await field(page, 'Guidance').fill(TEXT);
}

async function writeArticleItem(page) {
  await writeItem(page);
  await choose(page, 'Filter by Entity types', 'Include');
  await pick(page, 'Entity types to include', 'Article');
}

async function preview(page, entityType) {
  await follow(page, 'Preview');
  if (entityType) await pick(page, 'Entity type', entityType);
  await pick(page, 'Item to explain', LABEL);
}

test.beforeEach(({ start }) => start({ catalog }));

test('A: a filter makes an item eligible, and no more', async ({ page }) => {
  await writeArticleItem(page);
  await expect(region(page, 'Filter by')).toContainText('not always included for articles');
  await expect(sentence(page)).toContainText(/for Article .*Copy editor and Other only if there is room/);
  await publish(page);

  await preview(page, 'Article');
  await field(page, 'Mode').selectOption('Minimal');
  await expect(explanation(page)).toContainText('Not included');
  await expect(explanation(page).getByRole('row', { name: 'Entity types' })).toContainText('Matches');
  await expect(prompt(page)).not.toContainText(TEXT);

  await field(page, 'Mode').selectOption('Relevant');
  await expect(region(page, 'Situational')).toContainText(LABEL);
  await expect(prompt(page)).toContainText(/House style.*Name the author/s);

  await field(page, 'Budget').fill('60');
  await expect(explanation(page)).toContainText('Left out');
  await expect(region(page, 'Budget')).toContainText('Cut: 1 shortened, 1 left out');
  await expect(prompt(page)).not.toContainText(TEXT);
});

test('B: guaranteed when relevant, it goes first on every article and on nothing else', async ({ page }) => {
  await writeArticleItem(page);
  await page.getByRole('radio', { name: 'Guaranteed when relevant' }).check();
  await expect(sentence(page)).toContainText(/for Article .*guaranteed for Copy editor and Other/);
  await publish(page);

  await preview(page, 'Article');
  await field(page, 'Budget').fill('60');
  await expect(region(page, 'Budget')).toContainText('of 60 tokens');
  await expect(region(page, 'Guaranteed')).toContainText(LABEL);
  await expect(prompt(page)).toContainText(/Name the author.*House style/s);
  await page.getByRole('switch', { name: 'Compare modes' }).check();
  for (const mode of ['Minimal', 'Relevant', 'Broad'])
    await expect(region(page, mode).getByRole('listitem').first()).toContainText(LABEL);

  await pick(page, 'Entity type', 'Product');
  await expect(explanation(page).getByRole('row', { name: 'Entity types' })).toContainText('No match');
  await expect(region(page, 'Broad')).not.toContainText(LABEL);
});

test('C: an agent that always includes it gets it whatever its filters say', async ({ page }) => {
  await writeArticleItem(page);
  await publish(page);
  await follow(page, 'Agents');
  await follow(page, 'Copy editor');
  await expect(region(page, 'Limits')).toContainText('Must-haves take 0%');
  await choose(page, LABEL, 'Always include');
  await expect(region(page, 'Limits')).toContainText('Must-haves take 2%');
  await button(page, 'Save agent').click();
  await expect(page.getByText('Agent saved')).toBeVisible();

  await preview(page, 'Product');
  await expect(explanation(page).getByRole('row', { name: 'Entity types' })).toContainText('No match');
  await expect(region(page, 'Always include')).toContainText(LABEL);
  await expect(prompt(page)).toContainText(TEXT);

  await field(page, 'Agent').selectOption('Other');
  await expect(explanation(page)).toContainText('Not included');
  await expect(page.getByText('This request gets no context')).toBeVisible();
});

test('D: a matching use case cannot outweigh a language filter', async ({ page }) => {
  await writeItem(page);
  await pick(page, 'Use cases', 'Working with text');
  await choose(page, 'Filter by Languages', 'Include');
  await pick(page, 'Languages to include', 'French');
  await expect(sentence(page)).toContainText(/for French .*Copy editor, and is not guaranteed/);
  await publish(page);

  await preview(page);
  await field(page, 'Language').selectOption('English');
  await expect(explanation(page)).toContainText('Not included');
  await expect(explanation(page).getByRole('row', { name: 'Use cases' })).toContainText('+1.00');
  await expect(explanation(page).getByRole('row', { name: 'Languages' })).toContainText('No match');
  await expect(prompt(page)).not.toContainText(TEXT);

  await field(page, 'Language').selectOption('French');
  await expect(region(page, 'Ranked')).toContainText(LABEL);
  await expect(prompt(page)).toContainText(TEXT);
});
