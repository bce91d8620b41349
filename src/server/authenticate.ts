import type { IncomingMessage } from 'node:http';
import { parse as parseCookies } from 'cookie';
import type { Key } from '../access/key.ts';
import { ScopewiseError } from '../catalog/errors.ts';
import type { Service } from '../service/service.ts';

export const SESSION_COOKIE = 'scopewise_session';

export const sessionSecret = ({ headers }: IncomingMessage): string | undefined =>
  parseCookies(headers.cookie ?? '')[SESSION_COOKIE];

/** SameSite does not tell this server from another port or subdomain of its site, so the browser's word is checked too. */
export function isFromOwnPage({ headers }: IncomingMessage): boolean {
  const site = headers['sec-fetch-site'];
  if (site) return site === 'same-origin' || site === 'none';
  return !headers.origin || (URL.canParse(headers.origin) && new URL(headers.origin).host === headers.host);
}

/** The key of a request, from its bearer token or its session cookie. */
export function authenticate(service: Service, request: IncomingMessage): Key {
  if (service.isStale)
    throw new ScopewiseError(
      'UNAVAILABLE',
      'The database has been out of reach for too long to trust the keys and items in memory.',
    );
  const { authorization } = request.headers;
  if (authorization !== undefined) {
    const key =
      /^bearer /i.test(authorization) && service.keyring.keyOfSecret(authorization.slice('bearer '.length).trim());
    if (key) return key;
    throw new ScopewiseError(
      'UNAUTHENTICATED',
      'The key is unknown or revoked. Send it as "Authorization: Bearer <key>".',
    );
  }
  const secret = sessionSecret(request);
  const key = secret && isFromOwnPage(request) && service.keyring.keyOfSession(secret);
  if (key) return key;
  throw new ScopewiseError(
    'UNAUTHENTICATED',
    'Send a key as "Authorization: Bearer <key>", or sign in. "scopewise keys create" makes a key.',
  );
}
