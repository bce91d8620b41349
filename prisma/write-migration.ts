// npm run migration -- NAME: writes the SQL from the last migration's schema to prisma/models, for each database.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { diffSchemas } from './diff-schemas.ts';
import { PROVIDERS, schemaText } from './schema-text.ts';

const name = process.argv[2];
if (!name) throw new Error('Name the migration: npm run migration -- add_comments');

for (const provider of PROVIDERS) {
  const root = join(import.meta.dirname, 'migrations', provider);
  const earlier = readdirSync(root).sort();
  const last = earlier.at(-1);
  const from = last && readFileSync(join(root, last, 'schema.prisma'), 'utf8');
  const folder = join(root, `${String(earlier.length + 1).padStart(4, '0')}_${name}`);
  const sql = await diffSchemas(provider, from, schemaText(provider));
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'migration.sql'), sql);
  writeFileSync(join(folder, 'schema.prisma'), schemaText(provider));
}
