import type { IncomingMessage, ServerResponse } from 'node:http';
import { ScopewiseError } from '../../catalog/errors.ts';
import { LIMITS } from '../../catalog/limits.ts';
import { sendRefusal } from './respond.ts';

const tooLarge = (): ScopewiseError =>
  new ScopewiseError('TOO_LARGE', `The request body is larger than the limit of ${LIMITS.bodyBytes / 2 ** 20} MiB.`);

/** Holds for every route, however it reads the body. The usual request states its length, and costs one comparison. */
export function limitBody(request: IncomingMessage, response: ServerResponse): void {
  if (Number(request.headers['content-length']) > LIMITS.bodyBytes) throw tooLarge();
  if (!request.headers['transfer-encoding']) return;

  const push = request.push.bind(request);
  let bytes = 0;
  request.push = (chunk: Buffer | null): boolean => {
    bytes += chunk?.length ?? 0;
    if (bytes <= LIMITS.bodyBytes) return push(chunk);
    // The rest is dropped, its end included, so the route never acts on a part.
    if (!response.headersSent) sendRefusal(response, tooLarge());
    return true;
  };
}
