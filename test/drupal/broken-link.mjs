// Runs Drush as a connection would that breaks during a push. Its arguments are a file, `delivers` or `holds`, and
// Drush's command. The push script is saved in the file, runs on the site only with `delivers`, and gets no answer.

import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';

const [file, mode, program, ...words] = process.argv.slice(2);
const input = readFileSync(0, 'utf8');
if (!input.includes('startTransaction')) {
  process.exitCode = spawnSync(program, words, { input, stdio: ['pipe', 'inherit', 'inherit'] }).status;
} else if (mode === 'delivers') {
  spawnSync(program, words, { input });
  setInterval(() => undefined, 1_000);
} else {
  writeFileSync(file, input);
  console.error('Connection closed by remote host.');
  process.exitCode = 255;
}
