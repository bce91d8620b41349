import type { IncomingMessage } from 'node:http';
import proxyAddress from 'proxy-addr';
import type { Config } from '../../config.ts';

/** Anyone can send `X-Forwarded-For`, so it counts only as far as trusted proxies wrote it. */
export const clientAddress = (
  request: Pick<IncomingMessage, 'headers' | 'socket'>,
  { isTrustedProxy }: Config,
): string => proxyAddress(request as IncomingMessage, isTrustedProxy);

/**
 * Whether the browser uses HTTPS. This server speaks only HTTP, so that is known from its public URL or from a trusted
 * proxy.
 */
export const isHttps = ({ headers, socket }: IncomingMessage, { publicUrl, isTrustedProxy }: Config): boolean =>
  Boolean(publicUrl?.startsWith('https:')) ||
  (/^https\b/i.test(String(headers['x-forwarded-proto'])) && isTrustedProxy(socket.remoteAddress ?? '', 0));
