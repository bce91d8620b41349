// Installs the package as users do. It needs the npm registry, so "npm test" leaves it out.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/package-file.ts';
import { item } from '../support/catalogs.ts';
import { scratchFolder } from '../support/database.ts';
import { ADMIN_KEY, clientOf } from '../support/server.ts';
import { writeFiles } from '../sync/support.ts';
import { beta5Site } from '../sync/synthetic-site.ts';

const CHECKOUT = packageFile('.');
// Where SQLite has to be compiled, this takes a fifth of the time.
const ENV = { ...process.env, CFLAGS: '-O0', CXXFLAGS: '-O0' };

const run = (cwd, env, command, ...args) =>
  promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26 }).then(
    ({ stdout }) => stdout,
    ({ message, stdout }) => Promise.reject(new Error(message + stdout)),
  );

const SOURCES = {
  async tarball(folder) {
    await run(CHECKOUT, ENV, 'npm', 'pack', '--pack-destination', folder);
    return join(
      folder,
      readdirSync(folder).find((name) => name.endsWith('.tgz')),
    );
  },
  // What is committed, not what is in the working tree.
  git: async () => `git+${pathToFileURL(CHECKOUT)}`,
};

const USE_OF_THE_LIBRARY = `import { openCatalog, type Selection } from 'scopewise';
import { createClient } from 'scopewise/client';
import { scopewiseMiddleware } from 'scopewise/middleware';

const catalog = openCatalog('catalog.json');
const selection: Selection = catalog.select({ mode: 'BROAD' });
// @ts-expect-error If the types had resolved to any, this would pass.
const wrong = () => catalog.select({ mode: 'LOUD' });
console.log(selection.text, typeof createClient, typeof scopewiseMiddleware);
`;

test.each(Object.keys(SOURCES))(
  'installed from %s, it imports, selects, serves, and has types',
  { timeout: 900_000 },
  async (source) => {
    const root = scratchFolder();
    const [project, home] = [join(root, 'project'), join(root, 'home')];
    mkdirSync(project);
    const write = (name, content) =>
      writeFileSync(join(project, name), typeof content === 'string' ? content : JSON.stringify(content));
    write('package.json', { type: 'module', allowScripts: { 'better-sqlite3': true } });
    await run(project, ENV, 'npm', 'install', '--no-audit', '--no-fund', await SOURCES[source](root));
    const installed = () =>
      readdirSync(join(project, 'node_modules/scopewise'), { recursive: true }).filter(
        (path) => !path.startsWith('node_modules'),
      );
    const shipped = installed();
    expect(shipped.filter((path) => /(^|\/)test\b|\.(test|spec)\.|\.db$/.test(path))).toEqual([]);

    const env = {
      PATH: process.env.PATH,
      HOME: home,
      SCOPEWISE_ADMIN_KEY: ADMIN_KEY,
      SCOPEWISE_SYNC_FOLDER: join(root, 'site'),
    };
    const command = join(project, 'node_modules/.bin/scopewise');
    write('catalog.json', { items: [item(90, 'Tone', { scope: { global: ['global'] } })] });
    await run(project, env, command, 'import', 'catalog.json');
    expect(JSON.parse(await run(project, env, command, 'select', '--json')).text).toContain('The guidance of Tone.');

    writeFiles(env.SCOPEWISE_SYNC_FOLDER, beta5Site());
    const server = spawn(command, ['serve', '--port', '0'], { cwd: project, env });
    onTestFinished(() => void server.kill('SIGKILL'));
    const url = /http:\S+(?=\/graphql)/.exec((await once(server.stdout, 'data')).toString())[0];
    const page = await (await fetch(url, { headers: { accept: 'text/html' } })).text();
    const script = await fetch(new URL(/<script[^>]* src="([^"]+)"/.exec(page)[1], url));
    expect([script.status, script.headers.get('content-type')]).toEqual([200, expect.stringContaining('javascript')]);
    const api = clientOf(url);
    await api.data('mutation { startSync { id } }');
    await expect
      .poll(() => api.data('{ syncRuns { status } }'), { timeout: 60_000 })
      .toEqual({ syncRuns: [{ status: 'SUCCEEDED' }] });

    expect(readdirSync(home, { recursive: true }).some((path) => path.endsWith('scopewise.db'))).toBe(true);
    expect([installed(), existsSync(join(project, 'scopewise.db'))]).toEqual([shipped, false]);

    write('use.ts', USE_OF_THE_LIBRARY);
    write('tsconfig.json', {
      compilerOptions: { strict: true, module: 'nodenext', target: 'es2022', skipLibCheck: true },
    });
    await run(project, ENV, packageFile('node_modules/.bin/tsc'));
    expect(await run(project, env, process.execPath, 'use.js')).toMatch(/The guidance of Tone\. function function/);
  },
);
