import type { IncomingMessage } from 'node:http';
import { ScopewiseError } from '../../catalog/errors.ts';
import { LIMITS } from '../../catalog/limits.ts';

const tooLarge = (): ScopewiseError =>
  new ScopewiseError('TOO_LARGE', `The request body is larger than the limit of ${LIMITS.bodyBytes / 2 ** 20} MiB.`);

/** Refuses a body whose stated length is too large. Node reads no more than that length, so this bounds the body. */
export function limitStatedLength({ headers }: IncomingMessage): void {
  if (Number(headers['content-length']) > LIMITS.bodyBytes) throw tooLarge();
}

/** A chunked body states no length, so a route that reads one must count its bytes, as `readLimitedBody` does. */
export const isChunked = ({ headers }: IncomingMessage): boolean => headers['transfer-encoding'] !== undefined;

/** Reads a whole body, or refuses it as soon as it passes the limit. */
export async function readLimitedBody(request: IncomingMessage): Promise<Buffer<ArrayBuffer>> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  try {
    for await (const chunk of request.iterator({ destroyOnReturn: false })) {
      bytes += chunk.length;
      if (bytes > LIMITS.bodyBytes) break;
      chunks.push(chunk);
    }
  } catch {
    throw new ScopewiseError('BAD_REQUEST', 'The connection closed before the request body ended.');
  }
  if (bytes <= LIMITS.bodyBytes) return Buffer.concat(chunks);
  // The rest is read and dropped, because some clients read the answer only after they have sent everything.
  request.resume();
  throw tooLarge();
}
