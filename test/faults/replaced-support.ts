import { expect } from 'vitest';
import { bearer, readiness, statusOf } from '../server/support.ts';
import { commandLine } from '../support/cli.ts';
import { SLOW } from './support.ts';

export const GONE = { code: 'UNAVAILABLE', message: expect.stringContaining('removed or replaced') };
export const SAVE_AGENT = 'mutation { saveAgent(input: { id: "refused" }) { __typename } }';
const NEW_KEY = 'mutation { createKey(input: { name: "a", level: EDITOR }) { ... on NewKey { secret key { id } } } }';

export const agentsIn = async (server) => (await server.data('{ agents { id } }')).agents.map(({ id }) => id);

/** A server that has gone on writing, and making and revoking keys, since its backup was made. */
export async function serverWithBackup(backUp = (cli) => cli.json('backup', 'backup.db')) {
  const cli = await commandLine();
  const server = await cli.serve();
  const newKey = async () => (await server.data(NEW_KEY)).createKey;
  await server.edit('saveAgent', { id: 'kept' });
  const [kept, revoked] = [await newKey(), await newKey()];
  await backUp(cli);
  const { catalogVersion } = await server.edit('saveAgent', { id: 'later' });
  const later = await newKey();
  await server.data('mutation ($id: ID!) { revokeKey(id: $id) { id } }', { id: revoked.key.id });
  return { cli, server, keys: { kept, revoked, later }, catalogVersion };
}

/** The server serves the backup, and shares one database with the command line again. */
export async function expectRecovery({ cli, server, keys, catalogVersion }) {
  await expect.poll(() => server.send('{ agents { id } }'), SLOW).toMatchObject({ data: { agents: [{ id: 'kept' }] } });
  await expect.poll(() => readiness(server.url), SLOW).toMatchObject({ status: 200, database: 'connected' });
  const statusWith = ({ secret }) => statusOf(server.url, bearer(secret));
  expect(await Promise.all([keys.kept, keys.revoked, keys.later].map(statusWith))).toEqual([200, 401, 401]);

  const saved = await server.edit('saveAgent', { id: 'new' });
  expect(saved.catalogVersion.split('.')[0]).not.toBe(catalogVersion.split('.')[0]);
  expect(await cli.run('select', '--agent', 'new')).toMatchObject({ code: 0 });
  await cli.json('keys', 'revoke', keys.kept.key.id);
  await expect.poll(() => statusWith(keys.kept), { timeout: 1_000 }).toBe(401);
}
