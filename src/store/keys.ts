import { hash, randomBytes } from 'node:crypto';
import { type Key, type Level, newKeySchema } from '../access/key.ts';
import { didYouMean, InvalidInput, ScopewiseError } from '../catalog/errors.ts';
import { parseInput } from '../catalog/parse-input.ts';
import type { Transaction } from './connection.ts';
import type { Database } from './database.ts';
import { agentIds } from './definitions.ts';
import type { ApiKey } from './generated/sqlite/client.ts';

export const newSecret = (): string => randomBytes(32).toString('base64url');

/** A secret is 256 random bits, so a fast hash is as safe as a slow one. */
export const hashSecret = (secret: string): string => hash('sha256', secret, 'base64');

export const keyOf = ({ id, name, level, limits }: ApiKey): Key => ({
  id,
  name,
  level: level as Level,
  ...JSON.parse(limits),
});

/** Writes keys or sessions, and tells every server to read them again. */
export const changeKeys = <Result>(database: Database, work: (tx: Transaction) => Promise<Result>): Promise<Result> =>
  database.write(async (tx) => {
    await tx.head.update({ where: { id: 1 }, data: { keysVersion: { increment: 1 } } });
    return work(tx);
  });

/** The secret is in the result and nowhere else. */
export async function createKey(database: Database, input: unknown): Promise<{ row: ApiKey; secret: string }> {
  const { name, level, ...limits } = parseInput(newKeySchema, input);
  const agents = await agentIds(database.reader);
  const problems = limits.agents.flatMap((agent, index) =>
    agents.includes(agent)
      ? []
      : { path: ['agents', index], message: `There is no agent "${agent}".${didYouMean(agent, agents)}` },
  );
  if (problems.length > 0) throw new InvalidInput(problems);

  const secret = `sw_${newSecret()}`;
  const data = {
    id: randomBytes(6).toString('hex'),
    name,
    level,
    limits: JSON.stringify(limits),
    hash: hashSecret(secret),
    createdAt: new Date(),
  };
  return { row: await changeKeys(database, (tx) => tx.apiKey.create({ data })), secret };
}

export const revokeKey = (database: Database, id: string): Promise<ApiKey> =>
  changeKeys(database, async (tx) => {
    const row = /^[0-9a-f]+$/.test(id) && (await tx.apiKey.findUnique({ where: { id } }));
    if (!row) throw new ScopewiseError('NOT_FOUND', `There is no key with the id "${id}".`);
    return row.revokedAt ? row : tx.apiKey.update({ where: { id }, data: { revokedAt: new Date() } });
  });
