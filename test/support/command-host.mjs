// Runs the built command again and again in one process, one command at a time. See warm-process.ts.

import { pathToFileURL } from 'node:url';

const [main, endMark] = process.argv.slice(2);
/** Node exits with this code if a top-level await never settles. */
const UNSETTLED = 13;
let runs = 0;

process.on('message', async ({ args, cwd, env }) => {
  process.chdir(cwd);
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.argv = [process.execPath, main, ...args];

  // A command is over when Node would exit, so one that leaves a timer or a socket open hangs, as it would for a user.
  let hasSettled = false;
  process.channel.unref();
  process.once('beforeExit', () => {
    process.channel.ref();
    for (const stream of [process.stdout, process.stderr]) {
      stream.removeAllListeners('error');
      stream.write(`${endMark}${process.exitCode ?? (hasSettled ? 0 : UNSETTLED)}\n`);
    }
    process.exitCode = undefined;
  });
  // A new query makes Node run the entry file again. The modules that it imports stay loaded.
  await import(`${pathToFileURL(main)}?run=${runs++}`);
  hasSettled = true;
});

process.on('disconnect', () => process.exit());
