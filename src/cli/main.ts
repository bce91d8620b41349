#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { ScopewiseError } from '../catalog/errors.ts';
import { packageFile } from '../package-file.ts';
import { explainFault } from '../store/faults.ts';
import { backupCommand, restoreCommand } from './commands/backup.ts';
import { checkCommand } from './commands/check.ts';
import { exportCommand } from './commands/export.ts';
import { importCommand } from './commands/import.ts';
import { keysCommand } from './commands/keys.ts';
import { lintCommand } from './commands/lint.ts';
import { mcpCommand } from './commands/mcp.ts';
import { selectCommand } from './commands/select.ts';
import { serveCommand } from './commands/serve.ts';
import { postUpdateCommand } from './drupal/post-update.ts';
import { syncCommand } from './drupal/sync.ts';
import { example, printError } from './output.ts';

const { description, version } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));

const program = new Command('scopewise')
  .description(
    `${description}\nDATABASE_URL is file:<path> or postgresql://…; by default, a file in your user data folder.`,
  )
  .version(version)
  .addHelpText('after', example('scopewise import ./my-drupal-site', 'scopewise select --agent writer'));

for (const command of [
  serveCommand,
  importCommand,
  exportCommand,
  syncCommand,
  postUpdateCommand,
  selectCommand,
  checkCommand,
  lintCommand,
  mcpCommand,
  keysCommand,
  backupCommand,
  restoreCommand,
]) {
  program.addCommand(command);
}

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) =>
  process.exit(error.code === 'EPIPE' ? process.exitCode : 1),
);

try {
  await program.parseAsync();
} catch (thrown) {
  const error = explainFault(thrown);
  printError(error instanceof ScopewiseError ? error.message : `Unexpected error: ${(error as Error).stack}`);
  process.exitCode = 1;
}
