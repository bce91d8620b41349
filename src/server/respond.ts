import type { IncomingMessage, ServerResponse } from 'node:http';
import type { ErrorCode } from '../catalog/errors.ts';

export type Route = (request: IncomingMessage, response: ServerResponse) => unknown;

const STATUSES: Partial<Record<ErrorCode, number>> = {
  UNAUTHENTICATED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  UNAVAILABLE: 503,
};

export const statusOf = (code: ErrorCode): number => STATUSES[code] ?? 400;

export function sendJson(response: ServerResponse, status: number, body: object): void {
  response
    .writeHead(status, { 'content-type': 'application/json', 'cache-control': 'no-store' })
    .end(JSON.stringify(body));
}
