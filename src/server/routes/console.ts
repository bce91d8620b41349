import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { ScopewiseError } from '../../catalog/errors.ts';
import { packageFile } from '../../package-file.ts';
import type { Route } from '../http/respond.ts';

/** Vite writes this wherever the page needs its nonce. */
export const NONCE_PLACEHOLDER = '__CSP_NONCE__';

const PAGE = /^\/($|(items|agents|health|settings|examples)(\/|$))/;
const ASSET = /^\/assets\//;

/** The console's content security policy. The nonce allows the component library's style elements, and no script. */
const policy = (nonce: string): string =>
  [
    "default-src 'none'",
    "script-src 'self'",
    `style-src 'self' 'nonce-${nonce}'`,
    "font-src 'self'",
    "img-src 'self'",
    "connect-src 'self'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

function readBuild(folder: string): { page: Route; asset: Route } {
  const index = join(folder, 'index.html');
  if (!existsSync(index)) throw new ScopewiseError('NOT_FOUND', 'The console has not been built. Run "npm run build".');
  const html = readFileSync(index, 'utf8');
  return {
    page(_, response) {
      const nonce = randomBytes(16).toString('base64');
      response
        .writeHead(200, {
          'content-type': 'text/html; charset=utf-8',
          'content-security-policy': policy(nonce),
          'cache-control': 'no-store',
          'cross-origin-opener-policy': 'same-origin',
          'referrer-policy': 'same-origin',
          'x-content-type-options': 'nosniff',
        })
        .end(html.replaceAll(NONCE_PLACEHOLDER, nonce));
    },
    asset: sirv(folder, {
      maxAge: 365 * 24 * 60 * 60,
      immutable: true,
      setHeaders: (response) => response.setHeader('x-content-type-options', 'nosniff'),
    }),
  };
}

/** Finds the route for a page or file of the console. They hold no data, so they need no key. */
export function consoleRoutes(): (request: IncomingMessage, path: string) => Route | undefined {
  let build: ReturnType<typeof readBuild> | undefined;
  return ({ method }, path) => {
    const kind = PAGE.test(path) ? 'page' : ASSET.test(path) && 'asset';
    if (!kind || (method !== 'GET' && method !== 'HEAD')) return undefined;
    build ??= readBuild(packageFile('dist/console'));
    return build[kind];
  };
}
