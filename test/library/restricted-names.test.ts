import { inspect } from 'node:util';
import { expect, test } from 'vitest';
import { createClient } from '../../src/library/client.ts';
import { openCatalog } from '../../src/library/index.ts';
import { scopewiseMiddleware } from '../../src/library/middleware.ts';
import { item } from '../support/catalogs.ts';
import { commandLine } from '../support/cli.ts';
import { ADMIN_KEY, serve } from '../support/server.ts';

const GLOBAL = { scope: { global: ['global'] } };
const CATALOG = {
  agents: [{ id: 'bot', alwaysInclude: [1, 2, 'drupal:secret'] }],
  items: [
    item(1, 'Secret merger', { viewRoles: ['staff'] }),
    { id: 2, translations: { en: { label: 'Secret draft', content: 'Not yet.', published: false } } },
    item(3, 'Public child', { ...GLOBAL, parent: 1 }),
    item(4, 'Public voice', GLOBAL),
  ],
};
const STRICT = { code: 'STRICT_VIOLATION', details: { warnings: ['ALWAYS_INCLUDE_UNAVAILABLE'] } };
const SECRET = /secret/i;
const whole = (value) => inspect(value, { depth: null });

test("the library's result and strict error name nothing that the request cannot get", async () => {
  const catalog = openCatalog(CATALOG);
  const selection = catalog.select({ agent: 'bot', task: 'Write', maxGlobalItems: 1 });
  expect(selection.warnings).toEqual([
    { code: 'GLOBAL_LIMIT', message: expect.stringContaining('Public') },
    { code: 'ALWAYS_INCLUDE_UNAVAILABLE', message: 'An always-included item is not available to this request.' },
  ]);
  expect(selection.explain(1)).toMatchObject({ label: 'Secret merger', reason: 'NO_ACCESS' });
  expect(whole([selection, JSON.stringify(selection), selection.items, selection.offers])).not.toMatch(SECRET);

  const error = await catalog.prompt({ agent: 'bot', strict: true }).catch((thrown) => thrown);
  expect(error).toMatchObject(STRICT);
  expect(whole(error)).not.toMatch(SECRET);
});

test("nor does the middleware's error, even with an admin's key", async () => {
  const { url } = await serve(CATALOG);
  for (const source of [openCatalog(CATALOG), createClient({ url, key: ADMIN_KEY })]) {
    const { transformParams } = scopewiseMiddleware(source, { agent: 'bot', strict: true });
    const error = await transformParams({ params: { prompt: [] } }).catch((thrown) => thrown);
    expect(error).toMatchObject(STRICT);
    expect(whole(error)).not.toMatch(SECRET);
  }
});

test('nor does select --text, while the table of verdicts does', async () => {
  const cli = await commandLine();
  const select = (...flags) => cli.run('select', '--from', cli.write('a.json', CATALOG), '--agent', 'bot', ...flags);
  for (const flags of [['--text'], ['--text', '--strict']]) {
    const { stdout, stderr } = await select(...flags);
    expect(stderr).toContain('An always-included item is not available');
    expect(stdout + stderr).not.toMatch(SECRET);
  }
  expect((await select()).stdout).toContain('"Secret merger" (1)');
});
