// A real Drupal site, reached through the Drush command in TEST_DRUSH. See "Testing on a real site" in docs/drupal.md.

import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { appendFileSync, chmodSync, cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { push } from '../../sync/drupal/write/push/push.ts';
import { readSyncConfiguration } from '../../sync/jobs/environment.ts';
import { sync } from '../../sync/jobs/sync.ts';
import { TESTER } from '../support/author.ts';
import { openStore } from '../sync/support.ts';
import { uuid } from '../sync/synthetic-site.ts';

const DRUSH = process.env.TEST_DRUSH;
if (!DRUSH) throw new Error('Set TEST_DRUSH to the Drush command of a throwaway Drupal 11 site on this machine.');

export const COMMAND = readSyncConfiguration({}, { DRUSH }).drush.command;
export const PASSWORD = randomUUID();

const beside = (name) => new URL(name, import.meta.url);
const phpOf = (name) => readFileSync(beside(name), 'utf8').replace('<?php', '');

export const drush = (words, input = '') =>
  execFileSync(COMMAND[0], [...COMMAND.slice(1), ...words], { input, encoding: 'utf8', stdio: 'pipe' });

/** Runs PHP on the site, with `given` as $given, and gives what it returns. */
export function php(code, given = {}) {
  const encoded = Buffer.from(JSON.stringify(given)).toString('base64');
  const call = `echo json_encode((function ($given) { ${code} })(json_decode(base64_decode('${encoded}'), TRUE)));`;
  return JSON.parse(drush(['php:script', '-'], phpOf('helpers.php') + call));
}

/** Installs the stand-in module anew, with its scope as a 'map' or as 'rows'. */
export function installStandIn(scope) {
  const { root, installed } = php(`
    $modules = \\Drupal::service('extension.list.module')->reset();
    return ['root' => DRUPAL_ROOT, 'installed' => $modules->exists('ai_context') ? $modules->get('ai_context')->info['package'] : NULL];`);
  if (installed && installed !== 'Scopewise stand-in')
    throw new Error('This site has the real ai_context module. The tests delete all items, so they need another site.');
  php(
    `if (\\Drupal::moduleHandler()->moduleExists('ai_context')) {
      delete_all('ai_context_item');
      delete_all('workflow', ['id' => 'scopewise_test']);
      delete_all('user', ['name' => ['reader', 'editor']]);
      delete_all('user_role', ['id' => 'reader']);
      \\Drupal::service('module_installer')->uninstall(['ai_context']);
    }
    \\Drupal::keyValue('scopewise_test')->set('scope', $given['scope']);`,
    { scope },
  );
  rmSync(join(root, 'modules/ai_context'), { recursive: true, force: true });
  cpSync(beside('ai_context'), join(root, 'modules/ai_context'), { recursive: true });
  drush(['pm:install', 'ai_context', '--yes']);
  php(phpOf('install.php'), { password: PASSWORD });
  drush(['cache:rebuild']);
}

/** Adds lines to the site's settings.php until the test ends. */
export function addToSettings(lines) {
  const file = php(`return DRUPAL_ROOT . '/' . \\Drupal::getContainer()->getParameter('site.path') . '/settings.php';`);
  if (!existsSync(file)) throw new Error(`The site must be on this machine, but there is no ${file}.`);
  const before = readFileSync(file);
  chmodSync(file, 0o644);
  onTestFinished(() => writeFileSync(file, before));
  appendFileSync(file, `\n${lines}\n`);
}

const ITEMS = [
  [1, 'en', { label: 'One', content: 'English.', scope: { use_case: ['writing'], language: ['en', 'fr'] } }],
  [1, 'fr', { label: 'Un', content: 'Français.' }],
  [2, 'en', { label: 'Two', content: 'Second.' }],
  [3, 'en', { label: 'Three', content: 'Third.' }],
  [4, 'en', { label: 'Four', content: 'Fourth.' }],
];

/** The site with four items and the agent `writer`, who never includes the second, and an empty catalog beside it. */
export async function freshSite(scope) {
  const [agents, list] = scope === 'rows' ? ['ai_context.consumers', 'consumers'] : ['ai_context.agents', 'agents'];
  const row = scope === 'rows' ? { consumer_id: 'agent:writer', type: 'agent', push_enabled: true } : { id: 'writer' };
  const settings = { max_tokens: 1500, max_global_items: 3, ...(scope === 'rows' && { selection_mode: 'relevant' }) };
  php(
    `delete_all('ai_context_item');
    delete_all('user', ['name' => 'scopewise']);
    foreach (\\Drupal::configFactory()->listAll('ai_context.') as $name) \\Drupal::configFactory()->getEditable($name)->delete();
    foreach ($given['items'] as $edit) edit(...$edit);
    set_config('ai_context.settings', $given['settings']);
    $lists = ['always_include' => [], 'never_include' => [item($given['never'])->id()], 'scope_subscriptions' => []];
    set_config($given['agents'], [$given['list'] => [$given['row'] + $lists]]);`,
    { items: ITEMS.map(([n, ...rest]) => [uuid(n), ...rest]), never: uuid(2), settings, agents, list, row },
  );
  const store = await openStore();
  return {
    store,
    /** The name of the config object that holds the agents, and of the list in it. */
    agents,
    list,
    here: (n) => store.snapshot.catalog.item(uuid(n)),
    there: (n) => php('return describe($given[0], FALSE);', [uuid(n)]),
    latestThere: (n) => php('return describe($given[0], TRUE);', [uuid(n)]),
    stored: (name) => php(`return \\Drupal::service('config.storage')->read($given[0]);`, [name]),
    edit: (n, language, fields) => php('edit(...$given);', [uuid(n), language, fields]),
    deleteTranslation: (n, language) =>
      php('$item = item($given[0]); $item->removeTranslation($given[1]); $item->save();', [uuid(n), language]),
    pull: (variables = { DRUSH }) => sync(store, readSyncConfiguration({}, variables), { author: TESTER }),
    push: (options = {}, variables = { DRUSH }) =>
      push(store, readSyncConfiguration({}, variables).drush, { author: TESTER, confirm: () => true, ...options }),
  };
}

export async function pulledSite(scope) {
  const site = await freshSite(scope);
  await site.pull();
  return site;
}
