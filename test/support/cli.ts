import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { newDatabase, scratchFolder } from './database.ts';
import { ADMIN_KEY, clientOf } from './server.ts';
import { MAIN, warmRunner } from './warm-process.ts';

export { MAIN };

/**
 * The built command, in a scratch folder and on a new database unless `env` names one. `start` and `serve` take a new
 * process, which a test may signal. `run` and `json` reuse one, unless TEST_NEW_PROCESSES is set.
 */
export async function commandLine(env = {}) {
  const folder = scratchFolder();
  const databaseUrl = env.DATABASE_URL ?? (await newDatabase());
  const variables = { SCOPEWISE_ADMIN_KEY: ADMIN_KEY, DATABASE_URL: databaseUrl, ...env };
  const start = (...args) => {
    const child = spawn(process.execPath, [MAIN, ...args], { cwd: folder, env: { ...process.env, ...variables } });
    const output = { stdout: '', stderr: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        output[stream] += text;
      });
    }
    const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
    onTestFinished(async () => {
      child.kill('SIGKILL');
      await ended;
    });
    return { child, output, ended };
  };
  const run = process.env.TEST_NEW_PROCESSES ? (...args) => start(...args).ended : warmRunner(folder, variables);
  return {
    folder,
    databaseUrl,
    start,
    run,
    async json(...args) {
      const { code, stdout, stderr } = await run(...args, '--json');
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout);
    },
    /** Writes a file into the folder, and gives its name. */
    write(name, content) {
      writeFileSync(
        join(folder, name),
        typeof content === 'string' || Buffer.isBuffer(content) ? content : JSON.stringify(content, null, 2),
      );
      return name;
    },
    async serve(...args) {
      const started = start('serve', '--port', '0', ...args);
      await expect
        .poll(() => started.output.stdout + started.output.stderr, { timeout: 60_000 })
        .toMatch(/Scopewise serves .*http:\S+\/graphql/);
      const url = /Scopewise serves .*(http:\S+)\/graphql/.exec(started.output.stdout)[1];
      return { ...started, ...clientOf(url), url };
    },
  };
}
