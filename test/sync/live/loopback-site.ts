import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { readSyncConfiguration } from '../../../sync/jobs/environment.ts';
import { sync } from '../../../sync/jobs/sync.ts';
import { TESTER } from '../../support/author.ts';

export const PASSWORD = 'a-password-that-must-not-leak';
export const SIGNED_IN = `Basic ${Buffer.from(`reader:${PASSWORD}`).toString('base64')}`;

export function respond(
  response,
  { status = 200, headers = { 'content-type': 'application/vnd.api+json' }, body = {} },
) {
  response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
}

/** Ways for a request to go wrong. */
export const FAULTS = {
  'a 500': (response) => respond(response, { status: 500 }),
  'a dropped connection': (response) => response.destroy(),
  'half a body': (response) => respond(response, { body: '{"data":[{"id"' }),
  'a maintenance page': (response) => respond(response, { headers: { 'content-type': 'text/html' }, body: '<html>' }),
  'a 404': (response) => respond(response, { status: 404, headers: { 'content-type': 'text/html' }, body: '<html>' }),
};

/** A server on the loopback. `answer` gets the URL, whether the credentials are right, and the headers. */
export async function loopbackSite(answer) {
  const site = {
    url: '',
    requests: [],
    /** Takes a request over if it returns true. */
    intercept: undefined,
    /** Syncs a store from it. */
    pull(store, env = {}, options = {}) {
      const variables = { JSONAPI: site.url, USER: 'reader', PASSWORD, RETRIES: '0', ...env };
      return sync(store, readSyncConfiguration({}, variables), { author: TESTER, ...options });
    },
    /** Lets the request at this place in the next pull go wrong. */
    failAt(index, fault) {
      const failing = site.requests.length + index + 1;
      site.intercept = (response) => site.requests.length === failing && (fault(response) || true);
    },
  };
  const server = createServer((request, response) => {
    site.requests.push({ url: request.url, authorization: request.headers.authorization });
    if (!site.intercept?.(response, request))
      respond(
        response,
        answer(new URL(request.url, site.url), request.headers.authorization === SIGNED_IN, request.headers),
      );
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  site.url = `http://127.0.0.1:${server.address().port}`;
  return site;
}
