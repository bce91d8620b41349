import { join } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { parseInput } from './catalog/errors.ts';

const defaultDatabase = (): string => `file:${join(envPaths('scopewise', { suffix: '' }).data, 'scopewise.db')}`;

const environmentSchema = z
  .object({
    DATABASE_URL: z
      .string()
      .regex(/^(file:.|postgres(ql)?:\/\/)/, 'Expected file:<path> or postgresql://…')
      .default(defaultDatabase),
    SCOPEWISE_HOST: z.string().default('127.0.0.1'),
    SCOPEWISE_PORT: z.coerce.number().int().min(0).max(65_535).default(4000),
    SCOPEWISE_ADMIN_KEY: z.string().optional(),
    SCOPEWISE_MAX_STALE_SECONDS: z.coerce.number().min(1).default(300),
    SCOPEWISE_LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  })
  .transform((env) => ({
    databaseUrl: env.DATABASE_URL,
    host: env.SCOPEWISE_HOST,
    port: env.SCOPEWISE_PORT,
    adminKey: env.SCOPEWISE_ADMIN_KEY,
    /** How long a server keeps answering without its database. */
    maxStaleSeconds: env.SCOPEWISE_MAX_STALE_SECONDS,
    logLevel: env.SCOPEWISE_LOG_LEVEL,
  }));

export type Config = Readonly<z.output<typeof environmentSchema>> & {
  /** For `readSyncConfiguration`, which only those who sync need to load. */
  readonly syncVariables: Readonly<Record<string, string | undefined>>;
};

/** Names every mistake at once. An empty variable counts as unset. */
export const readConfig = (env: Readonly<Record<string, string | undefined>>): Config => ({
  ...parseInput(
    environmentSchema,
    Object.fromEntries(Object.entries(env).filter(([, value]) => value)),
    'BAD_CONFIGURATION',
  ),
  syncVariables: Object.fromEntries(Object.entries(env).filter(([name]) => name.startsWith('SCOPEWISE_SYNC_'))),
});
