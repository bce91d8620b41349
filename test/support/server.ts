import { expect, onTestFinished } from 'vitest';
import { readConfig } from '../../src/config.ts';
import { startServer } from '../../src/server/server.ts';
import { createLog } from '../../src/service/log.ts';
import { Service } from '../../src/service/service.ts';
import { Store } from '../../src/store/store.ts';
import { TESTER } from './author.ts';
import { planImport } from './catalogs.ts';
import { newDatabase } from './database.ts';

export const ADMIN_KEY = 'the-admin-key-of-the-tests';

/** A GraphQL client for one key. */
export function clientOf(url, key = ADMIN_KEY) {
  const send = async (query, variables = {}, extra = {}) => {
    const headers = { 'content-type': 'application/json', authorization: `Bearer ${key}` };
    const response = await fetch(`${url}/graphql`, {
      method: 'POST',
      headers,
      body: JSON.stringify({ query, variables, ...extra }),
    });
    return { status: response.status, ...(await response.json()) };
  };
  const data = async (query, variables = {}) => {
    const result = await send(query, variables);
    expect(result.errors).toBeUndefined();
    return result.data;
  };
  const error = async (query, variables = {}) => {
    const { errors } = await send(query, variables);
    return { message: errors?.[0].message, ...errors?.[0].extensions };
  };
  const selecting = (fields) => `query ($request: SelectRequest!) { select(request: $request) { ${fields} } }`;
  return {
    send,
    data,
    error,
    select: async (request, fields = 'text') => (await data(selecting(fields), { request })).select,
    selectError: (request) => error(selecting('text'), { request }),
    /** The ids in the text, in order. */
    delivered: async (request) =>
      (await data(selecting('items { item { id } }'), { request })).select.items.map(({ item }) => Number(item.id)),
    /** Runs an edit. `saved` is what to read from a result that is not a refusal. */
    async edit(name, input, saved = 'catalogVersion') {
      const result = `__typename ... on Saved { ${saved} } ... on Refusal { message } ... on InvalidInput { problems { path message } }
        ... on WouldWiden { exposed { nodes { itemId } } } ... on BreaksChecks { checks { check { id } } }
        ... on VersionConflict { currentVersion } ... on StillInUse { items { nodes { id } } agents { id } }`;
      const type = `${name[0].toUpperCase()}${name.slice(1)}Input`;
      return (await data(`mutation ($input: ${type}!) { result: ${name}(input: $input) { ${result} } }`, { input }))
        .result;
    },
    /** The id and current version of an item, to start an edit from. */
    item: async (id) => (await data('query ($id: ID!) { item(id: $id) { id version } }', { id })).item,
  };
}

/** A real server on a new database, with a catalog file imported. It stops after the test. */
export async function serve(file?, env = {}) {
  const config = readConfig({
    SCOPEWISE_PORT: '0',
    SCOPEWISE_ADMIN_KEY: ADMIN_KEY,
    DATABASE_URL: env.DATABASE_URL ?? (await newDatabase()),
    ...env,
  });
  const store = await Store.open(config.databaseUrl);
  if (file) await store.commit({ author: TESTER, summary: 'import' }, (catalog) => planImport(catalog, file));
  const logs = [];
  const service = await Service.start(
    store,
    config,
    createLog(config, { write: (line) => logs.push(JSON.parse(line)) }),
  );
  const server = await startServer(service);
  onTestFinished(async () => {
    await server.close();
    await service.stop();
  });
  const admin = clientOf(server.url);
  return {
    ...admin,
    url: server.url,
    server,
    service,
    store,
    logs,
    /** A client with a new key. */
    async withKey(input) {
      const created =
        'mutation ($input: CreateKeyInput!) { createKey(input: $input) { ... on NewKey { secret key { id } } } }';
      const { secret, key } = (await admin.data(created, { input: { name: 'test key', level: 'SELECT', ...input } }))
        .createKey;
      return { ...clientOf(server.url, secret), secret, id: key.id };
    },
  };
}
