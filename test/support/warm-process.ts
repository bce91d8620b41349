// A command spends over a second on loading modules, Prisma and the tokenizer, and often a twentieth of that on its work.
// So a process that has finished one command is kept for the next. Arguments, folder, environment, output streams and
// the exit code are real.

import { type ChildProcess, fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { packageFile } from '../../src/package-file.ts';

export const MAIN = packageFile('dist/src/cli/main.js');
const HOST = fileURLToPath(new URL('./command-host.mjs', import.meta.url));

/** The host writes this and the exit code to both streams, after all that a command has written. */
const END_MARK = randomUUID();
const ENDING = new RegExp(`${END_MARK}(\\d+)\\n$`);

/** A command reads these variables each time. Node and libraries read others, such as NODE_OPTIONS, only at start. */
const READ_BY_EACH_COMMAND = /^(SCOPEWISE_|DATABASE_URL$|GITHUB_WORKSPACE$|USER$)/;

const sharedHosts: ChildProcess[] = [];

const startHost = (env) =>
  fork(HOST, [MAIN, END_MARK], { env, execArgv: [], stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });

/** What a stream carries up to the end mark, or up to its end if the command ends the process. */
const readOutput = (stream) =>
  new Promise<{ text: string; code?: number }>((resolve) => {
    let text = '';
    const finish = (output) => {
      stream.off('data', onData).off('end', onEnd);
      resolve(output);
    };
    const onEnd = () => finish({ text });
    const onData = (chunk) => {
      text += chunk;
      const ending = ENDING.exec(text.slice(-100));
      if (ending) finish({ text: text.slice(0, -ending[0].length), code: Number(ending[1]) });
    };
    stream.setEncoding('utf8').on('data', onData).on('end', onEnd);
  });

async function exitCodeOf(host: ChildProcess) {
  if (host.exitCode === null && host.signalCode === null) await once(host, 'exit');
  return host.exitCode;
}

/** Gives a function that runs a command in this folder, with these variables added to the test's own. */
export function warmRunner(cwd: string, variables) {
  const canShare = Object.keys(variables).every((name) => READ_BY_EACH_COMMAND.test(name));
  const idle = canShare ? sharedHosts : [];
  return async (...args) => {
    const env = { ...process.env, ...variables };
    const host = idle.pop() ?? startHost(env);
    let isRunning = true;
    onTestFinished(async () => {
      if ((isRunning || !canShare) && host.kill('SIGKILL')) await exitCodeOf(host);
    });
    host.send({ args: args.map(String), cwd, env });
    const [stdout, stderr] = await Promise.all([readOutput(host.stdout), readOutput(host.stderr)]);
    isRunning = false;
    if (stdout.code !== undefined) idle.push(host);
    return { code: stdout.code ?? (await exitCodeOf(host)), stdout: stdout.text, stderr: stderr.text };
  };
}
