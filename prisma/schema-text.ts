import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const PROVIDERS = ['sqlite', 'postgresql'] as const;
export type Provider = (typeof PROVIDERS)[number];

/** The one model, as a Prisma schema for one database. */
export function schemaText(provider: Provider): string {
  const folder = join(import.meta.dirname, 'models');
  const models = readdirSync(folder)
    .sort()
    .map((file) => readFileSync(join(folder, file), 'utf8'));
  return [`datasource db {\n  provider = "${provider}"\n}\n`, ...models].join('\n');
}
