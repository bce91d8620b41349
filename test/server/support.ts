import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { ADMIN_KEY } from '../support/server.ts';

export const bearer = (secret = ADMIN_KEY) => ({ authorization: `Bearer ${secret}` });

/** A GraphQL request with exactly these further headers. */
export const post = (url, headers, query = '{ __typename }', variables?) =>
  fetch(`${url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ query, variables }),
  });

export const statusOf = async (url, headers, query?) => (await post(url, headers, query)).status;

/** Starts a POST whose body the test writes itself, in chunks. */
export function openPost(url, headers = {}) {
  const sending = request(url, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      accept: 'application/json, text/event-stream;q=0.1',
      ...bearer(),
      ...headers,
    },
  });
  const answer = once(sending, 'response').then(async ([response]) => ({
    status: response.statusCode,
    ...JSON.parse(await text(response)),
  }));
  return { sending, answer };
}

export async function metricsOf(url, secret?) {
  const lines = (await (await fetch(`${url}/metrics`, { headers: bearer(secret) })).text()).split('\n');
  return Object.fromEntries(
    lines
      .filter((line) => line.startsWith('scopewise_'))
      .map((line) => line.slice('scopewise_'.length).split(' '))
      .map(([name, value]) => [name, Number(value)]),
  );
}

export const readiness = async (url) => {
  const response = await fetch(`${url}/readyz`);
  return { status: response.status, ...(await response.json()) };
};

export const newItem = (label, content = `The guidance of ${label}.`) => ({
  publish: true,
  translations: [{ language: 'en', label, content }],
});

export const trackUsage = async (api) =>
  api.edit('updateSettings', { ...(await api.data('{ settings { version } }')).settings, usageTracking: true });
