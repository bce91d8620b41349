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

const idle: ChildProcess[] = [];

const startHost = () => fork(HOST, [MAIN, END_MARK], { execArgv: [], stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });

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

export async function runInWarmProcess(args: string[], { cwd, env }) {
  const host = idle.pop() ?? startHost();
  let isRunning = true;
  onTestFinished(async () => {
    if (isRunning && host.kill('SIGKILL')) await exitCodeOf(host);
  });
  const definedEnv = Object.fromEntries(Object.entries(env).filter(([, value]) => value !== undefined));
  host.send({ args: args.map(String), cwd, env: definedEnv });
  const [stdout, stderr] = await Promise.all([readOutput(host.stdout), readOutput(host.stderr)]);
  isRunning = false;
  if (stdout.code !== undefined) idle.push(host);
  return { code: stdout.code ?? (await exitCodeOf(host)), stdout: stdout.text, stderr: stderr.text };
}
