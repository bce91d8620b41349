import { serverAudits } from 'graphql-http';
import { expect, test, vi } from 'vitest';
import { example, item, words } from '../support/catalogs.ts';
import { commandLine } from '../support/cli.ts';
import { ADMIN_KEY, serve } from '../support/server.ts';
import { tempFolder } from '../sync/support.ts';
import { beta5Site } from '../sync/synthetic-site.ts';
import { bearer, metricsOf, newItem, post, readiness } from './support.ts';

test("all of graphql-http's audits pass", async () => {
  const { url } = await serve();
  const fetchFn = (input, init = {}) => fetch(input, { ...init, headers: { ...init.headers, ...bearer() } });
  const results = await Promise.all(serverAudits({ url: `${url}/graphql`, fetchFn }).map(({ fn }) => fn()));
  expect(results.length).toBeGreaterThan(50);
  expect(results.filter(({ status }) => status !== 'ok').map(({ name, reason }) => `${name}: ${reason}`)).toEqual([]);
});

test('every mistake in the configuration is named at once, and no secret is', async () => {
  const wrong = {
    DATABASE_URL: 'mysql://user:hunter2@db/x',
    SCOPEWISE_PORT: 'eighty',
    SCOPEWISE_PUBLIC_URL: 'https://example.com/context',
    SCOPEWISE_TRUSTED_PROXIES: '10.0.0.0/99',
    SCOPEWISE_ADMIN_KEY: 'hunter2\u00e9',
    SCOPEWISE_REQUESTS_PER_MINUTE: '0',
    SCOPEWISE_MAX_STALE_SECONDS: '5m',
    SCOPEWISE_LOG_LEVEL: 'loud',
    SCOPEWISE_SYNC_SCHEDULE: 'hourly',
    SCOPEWISE_CHOOSER_URL: 'nowhere',
    SCOPEWISE_CHOOSER_MODEL: '',
  };
  const { code, stderr } = await (await commandLine(wrong)).run('serve');
  expect([code, stderr.match(/^\w+(?=: )/gm).sort()]).toEqual([1, Object.keys(wrong).sort()]);
  expect(stderr).not.toContain('hunter2');
});

test('a misspelt variable and a short admin key are warned of, and the key works', async () => {
  const server = await (await commandLine({ SCOPEWISE_PUBLIC_URI: 'x', SCOPEWISE_ADMIN_KEY: 'k' })).serve();
  await expect.poll(() => server.output.stderr).toMatch(/PUBLIC_URI is not a setting.*PUBLIC_URL.*\n.*short enough/);
  expect((await post(server.url, bearer('k'))).status).toBe(200);
});

test('a busy port says what to do', async () => {
  const { port } = new URL((await serve()).url);
  expect(await (await commandLine()).run('serve', '--port', port)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('Stop it, or choose another with --port or SCOPEWISE_PORT.'),
  });
});

test('a server on every address prints links that a browser can open', async () => {
  const { output } = await (await commandLine()).serve('--host', '0.0.0.0', '--sign-in-link');
  await expect.poll(() => output.stdout).toMatch(/Console +http:\/\/localhost:\d+\/sign-in/);
});

test('every command has help with an example', async () => {
  const cli = await commandLine();
  const seen = [];
  const visit = async (path) => {
    const { code, stdout } = await cli.run(...path, '--help');
    expect([code, stdout]).toEqual([0, expect.stringMatching(`Examples?:\\n(.*\\n)*.*scopewise ${path[0] ?? ''}`)]);
    seen.push(path.join(' '));
    const listed = /^Commands:\n(( .*\n)*)/m.exec(stdout)?.[1].match(/(?<=^ {2})[a-z-]+/gm) ?? [];
    for (const name of listed.filter((name) => name !== 'help')) await visit([...path, name]);
  };
  await visit([]);
  expect(seen).toEqual(expect.arrayContaining(['serve', 'restore', 'keys revoke', 'sync status']));
});

test('each answer has a request id, and only a refusal is logged', async () => {
  const api = await serve(example());
  const idOf = async (headers) =>
    (await post(api.url, headers, '{ select(request: {}) { text } }')).headers.get('x-request-id');
  expect(await idOf(bearer())).not.toBe(await idOf(bearer()));
  expect(await idOf({ ...bearer(), 'x-request-id': 'from-the-proxy' })).toBe('from-the-proxy');
  expect(await idOf({ ...bearer(), 'x-request-id': '<b>' })).toMatch(/^[\w-]+$/);
  const requestId = await idOf({});
  await expect.poll(() => api.logs).toMatchObject([{ requestId, path: '/graphql', status: 401, address: '127.0.0.1' }]);
});

test('an unexpected error is masked, and logged once with its request id and without its data', async () => {
  const api = await serve();
  vi.spyOn(api.service, 'select').mockImplementation(() => {
    throw Object.assign(new Error('A bug.'), { meta: { row: 'Confidential' } });
  });
  const response = await post(api.url, bearer(), '{ select(request: {}) { text } }');
  expect((await response.json()).errors).toMatchObject([{ message: 'Unexpected error.' }]);
  expect(api.logs).toMatchObject([{ requestId: response.headers.get('x-request-id'), err: { message: 'A bug.' } }]);
  expect(JSON.stringify(api.logs)).not.toContain('Confidential');
});

test('even the debug log holds no key, token, cookie or content', async () => {
  const api = await serve(undefined, { SCOPEWISE_LOG_LEVEL: 'debug' });
  const { secret } = await api.withKey({ level: 'EDITOR' });
  await api.edit('createItem', newItem('Confidential label', 'Confidential text'));
  await api.select({ task: 'Confidential task' });
  await api.send('{ Confidential');
  await post(api.url, bearer('Confidential-wrong-key'));
  await fetch(`${api.url}/graphql?query={item(id:"Confidential"){id}}`, { headers: bearer(secret) });
  const link = api.server.signInLink('/graphql');
  const session = /=([^;]+)/.exec((await fetch(link, { redirect: 'manual' })).headers.get('set-cookie'))[1];
  await post(api.url, { cookie: `scopewise_session=${session}` });
  await expect.poll(() => api.logs.filter(({ requestId }) => requestId).length).toBe(8);
  for (const text of ['Confidential', ADMIN_KEY, secret, session, link.split('token=')[1]])
    expect(JSON.stringify(api.logs)).not.toContain(text);
});

test('health and readiness need no key; metrics need their token or an admin key', async () => {
  const api = await serve(undefined, { SCOPEWISE_METRICS_TOKEN: 'for-prometheus' });
  expect((await fetch(`${api.url}/healthz`)).status).toBe(200);
  expect(await readiness(api.url)).toMatchObject({ status: 200, ready: true, database: 'connected' });
  const editor = await api.withKey({ level: 'EDITOR' });
  const callers = [{}, bearer(editor.secret), bearer('for-prometheus'), bearer()];
  const statuses = callers.map(async (headers) => (await fetch(`${api.url}/metrics`, { headers })).status);
  expect(await Promise.all(statuses)).toEqual([401, 401, 200, 200]);
  expect((await post(api.url, bearer('for-prometheus'))).status).toBe(401);
});

test('the metrics count selects, cuts, warnings and answers, and give the ages', async () => {
  const folder = tempFolder(beta5Site());
  const file = { items: [item(90, 'Long', { scope: { global: ['global'] } }, words(300))] };
  const api = await serve(file, { SCOPEWISE_SYNC_FOLDER: folder });
  for (const maxTokens of [100, 100, 1_000]) await api.select({ maxTokens });
  await post(api.url, {});
  const metrics = await metricsOf(api.url);
  expect(metrics).toMatchObject({
    select_duration_seconds_count: 3,
    selects_cut_total: 2,
    selects_inspected_total: 3,
    'select_warnings_total{code="MUST_HAVE_CUT"}': 2,
    'select_warnings_total{code="NO_ACCESS"}': 0,
    'http_responses_total{status="200"}': 3,
    'http_responses_total{status="401"}': 1,
    items: 1,
    database_up: 1,
    snapshot_age_seconds: expect.any(Number),
  });
  expect(metrics).not.toHaveProperty('last_good_sync_age_seconds');
  await api.data('mutation { startSync { id } }');
  await expect.poll(() => metricsOf(api.url), { timeout: 60_000 }).toHaveProperty('last_good_sync_age_seconds');
});
