import { drupal, syncIntoConflict } from './drupal.ts';
import { button, confirm, expect, field, follow, pick, region, test } from './support.ts';

test('an empty catalog says what to do, and gets its first agent', async ({ page, start }) => {
  const server = await start({ catalog: {} });
  await expect(page.getByText('This request gets no context')).toBeVisible();
  await follow(page, 'Items');
  await expect(page.getByText('No items yet')).toBeVisible();
  await follow(page, 'Agents');
  await button(page, 'New agent').click();
  await field(page, 'Name').fill('Helper');
  await field(page, 'Id').fill('team/helper.v2');
  await confirm(page, 'Create agent');
  await page.reload();
  await expect(region(page, 'Subscriptions').locator('label')).toHaveText(['Use cases', 'Tags']);
  await pick(page, 'Tags', 'legal');
  await field(page, 'Budget in tokens').fill('300');
  await button(page, 'Save agent').click();
  await expect(page.getByText('Agent saved')).toBeVisible();
  expect((await server.api('{ agents { id maxTokens mode subscriptions { scope values } } }')).agents).toEqual([
    { id: 'team/helper.v2', maxTokens: 300, mode: null, subscriptions: [{ scope: 'tag', values: ['legal'] }] },
  ]);
  await button(page, 'Delete…').click();
  await confirm(page, 'Delete');
  await expect(page.getByText('No agents yet')).toBeVisible();
});

test('limits, scopes and sections that are set here show up in the forms', async ({ page, start }) => {
  const server = await start();
  await follow(page, 'Settings');
  await field(page, 'Budget in tokens').fill('2000');
  await button(page, 'Save settings').click();
  await expect(page.getByText('Settings saved')).toBeVisible();

  await follow(page, 'Scopes');
  await button(page, 'New scope').click();
  await field(page, 'Name').fill('Regions');
  await field(page, 'Id').fill('region');
  await field(page, 'Description').fill('Where the reader lives.');
  await page.getByRole('switch', { name: /^Filters/ }).check();
  await confirm(page, 'Save scope');

  await follow(page, 'Sections');
  await button(page, 'New section').click();
  await field(page, 'Name').fill('Jobs');
  await field(page, 'Id').fill('shop');
  await expect(button(page, 'Save section')).toBeDisabled();
  await field(page, 'Id').fill('jobs');
  await field(page, 'Paths').fill('/jobs\n/jobs/*\n');
  await confirm(page, 'Save section');
  await expect(page.getByRole('row', { name: 'Jobs' }).locator('code')).toHaveText(['/jobs', '/jobs/*']);
  await button(page, 'Delete Jobs').click();
  await confirm(page, 'Delete');
  await expect(page.getByRole('row', { name: 'Jobs' })).toBeHidden();

  await follow(page, 'Preview');
  await field(page, 'Agent').selectOption('No agent');
  await expect(region(page, 'Budget')).toContainText('of 2,000 tokens');
  await pick(page, 'Regions', 'eu');
  await expect(page).toHaveURL(/attribute\.region=eu/);
  await server.open('/items/new');
  await expect(region(page, 'Filter by')).toContainText('Where the reader lives.');
});

test('a new key works, shows up in the usage, and can be revoked', async ({ page, start }) => {
  const server = await start();
  await server.recordUsage();
  await server.open('/settings/keys');
  await button(page, 'New key').click();
  await field(page, 'Name').fill('Website');
  await page.getByRole('dialog').getByText('Agents that it may act as').click();
  await page.getByRole('option', { name: 'Web writer' }).click();
  await page.keyboard.press('Tab');
  await button(page, 'Create key').click();
  const secret = await region(page, 'Secret').textContent();
  await confirm(page, 'Done');
  const { select } = await server.api('{ select(request: { agent: "writer" }) { prompt } }', {}, secret);

  await button(page, 'Revoke Website').click();
  await confirm(page, 'Revoke');
  await expect(page.getByRole('row', { name: 'Website' })).toContainText('Revoked');

  await expect.poll(async () => (await server.api('{ usageRecords { id } }')).usageRecords).toHaveLength(1);
  await server.open('/health/usage');
  await expect(region(page, 'Most used')).toContainText('Brand voice');
  await button(page, 'Show prompt').click();
  await expect(region(page, 'Prompt text')).toHaveText(select.prompt);
});

test('a conflict with Drupal is resolved side by side, and the post-update runs dry first', async ({ page, start }) => {
  const server = await start({ drupal });
  const id = await syncIntoConflict(page, server);
  await page.getByRole('link', { name: 'Conflicts 1' }).click();
  await expect(region(page, 'Here')).toHaveText('Written here.');
  await expect(region(page, 'In Drupal')).toHaveText('Written in Drupal.');
  await button(page, 'Take Drupal’s').click();
  await expect(page.getByText('No open conflicts')).toBeVisible();
  expect((await server.api(`{ item(id: ${id}) { translation { content } } }`)).item.translation.content).toBe(
    'Written in Drupal.',
  );

  const subscribed = async () =>
    (await server.api('{ agent(id: "writer") { subscriptions { scope } } }')).agent.subscriptions;
  await server.open('/settings/post-update');
  await button(page, 'Start a dry run').click();
  await expect(page.getByText('nothing has been stored yet')).toBeVisible();
  expect(await subscribed()).toHaveLength(2);
  await button(page, 'Apply the post-update').click();
  await expect(page.getByText('This catalog has had the post-update')).toBeVisible();
  expect(await subscribed()).toEqual([{ scope: 'use_case' }]);
});
