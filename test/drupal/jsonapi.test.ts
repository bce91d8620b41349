import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { codes, statuses, tempFolder } from '../sync/support.ts';
import { COMMAND, drush, freshSite, installStandIn, PASSWORD, php } from './site.ts';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Serves the site with the given language detection, and gives the variables of a pull from it. */
async function served({ english = '', selected = 'site_default', methods = ['language-url', 'language-selected'] }) {
  php(
    `set_config('language.negotiation', ['url.prefixes.en' => $given['english'], 'selected_langcode' => $given['selected']]);
    \\Drupal::service('language_negotiator')->saveConfiguration('language_interface', array_flip($given['methods']));
    \\Drupal::service('flood')->clear('basic_auth.failed_login_ip', '127.0.0.1');`,
    { english, selected, methods },
  );
  drush(['cache:rebuild']);
  const FOLDER = tempFolder();
  drush(['config:export', `--destination=${FOLDER}`, '--yes']);
  const address = `127.0.0.1:${await freePort()}`;
  // Drush starts PHP's server as a process of its own, so the whole group has to be ended.
  const server = spawn(COMMAND[0], [...COMMAND.slice(1), 'runserver', address], { detached: true, stdio: 'ignore' });
  onTestFinished(() => void process.kill(-server.pid));
  await vi.waitFor(() => fetch(`http://${address}/jsonapi`), { timeout: 30_000, interval: 200 });
  return { JSONAPI: `http://${address}`, USER: 'reader', PASSWORD, FOLDER };
}

describe.each(['map', 'rows'])('with the scope as %s', (scope) => {
  beforeAll(() => installStandIn(scope));

  it.each([
    ['gives English', {}],
    ['gives the selected language, French', { english: 'en', selected: 'fr' }],
    ['follows the browser', { methods: ['language-url', 'language-browser', 'language-selected'], selected: 'fr' }],
    ['is the only one, and follows the browser', { methods: ['language-browser', 'language-selected'] }],
  ])('reads every language if the URL without a prefix %s', async (_, detection) => {
    const site = await freshSite(scope);
    site.edit(2, 'de', { label: 'Zwei', content: 'Zweiter.' });
    const variables = await served(detection);
    await site.pull();
    expect(await site.pull(variables)).toMatchObject({ updated: 0, conflicts: 0, notices: [] });

    site.edit(1, 'en', { moderation_state: 'archived' });
    site.deleteTranslation(2, 'de');
    await site.pull(variables);
    expect([1, 2].map((n) => statuses(site.here(n)))).toEqual([
      ['ARCHIVED', 'PUBLISHED'],
      ['PUBLISHED', 'ARCHIVED'],
    ]);
  });

  it('leaves the originals as they are, and says so, if no URL gives their language', async () => {
    const site = await freshSite(scope);
    await site.pull();
    const pulled = await site.pull(await served({ selected: 'fr' }));
    expect(statuses(site.here(1))).toEqual(['PUBLISHED', 'PUBLISHED']);
    expect(codes(pulled)).toContain('LANGUAGE_NOT_READ');
  });
});

it('names the lock when the right password follows five wrong ones', async () => {
  installStandIn('map');
  const [site, variables] = [await freshSite('map'), await served({})];
  for (let attempt = 0; attempt < 5; attempt++)
    await expect(site.pull({ ...variables, PASSWORD: 'wrong' })).rejects.toThrow('password is wrong');
  await expect(site.pull(variables)).rejects.toThrow('locked');
  drush(['sql:query', "DELETE FROM flood WHERE event LIKE 'basic_auth.%'"]);
  expect(await site.pull(variables)).toMatchObject({ conflicts: 0 });
});
