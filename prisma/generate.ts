// Generates a Prisma client for each database, and the types that Pothos needs.
import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { PROVIDERS, schemaText } from './schema-text.ts';

const folder = join(import.meta.dirname, '../src/store/generated');
const prisma = createRequire(import.meta.url).resolve('prisma/build/index.js');

const POTHOS = `generator pothos {
  provider     = "prisma-pothos-types"
  clientOutput = "./sqlite/client.ts"
  output       = "./pothos.ts"
}`;

mkdirSync(folder, { recursive: true });
for (const provider of PROVIDERS) {
  const client = `generator client {
  provider            = "prisma-client"
  output              = "./${provider}"
  moduleFormat        = "esm"
  importFileExtension = "ts"
}`;
  const schema = join(folder, `${provider}.prisma`);
  writeFileSync(schema, [client, provider === 'sqlite' ? POTHOS : '', schemaText(provider)].join('\n'));
  execFileSync(process.execPath, [prisma, 'generate', '--schema', schema, '--no-hints'], {
    stdio: ['ignore', 'ignore', 'inherit'],
    // Generating does not use the schema engine, but downloads it unless this names a file.
    env: { ...process.env, PRISMA_SCHEMA_ENGINE_BINARY: process.execPath, CHECKPOINT_DISABLE: '1' },
  });
}
