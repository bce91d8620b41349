import type { Plugin } from 'graphql-yoga';
import { isChunked, readLimitedBody } from '../http/limit-body.ts';
import { withHttpStatus } from './http-error.ts';
import type { ServerContext } from './use-key.ts';

/**
 * Limits a chunked body. Yoga's `maxRequestBodySize` would pipe every body through one more stream, though most state
 * their length and have been checked already.
 */
export const useBodyLimit = (): Plugin<object, ServerContext> => ({
  onRequestParse({ serverContext: { req }, requestParser, setRequestParser, fetchAPI }) {
    if (!requestParser || !isChunked(req)) return;
    setRequestParser(async (request) => {
      const { url, method, headers } = request;
      if (method !== 'POST') return requestParser(request);
      const body = await readLimitedBody(req).catch((error) => Promise.reject(withHttpStatus(error)));
      return requestParser(new fetchAPI.Request(url, { method, headers, body }));
    });
  },
});
