import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Logger } from 'pino';
import type { Service } from '../../service/service.ts';
import { clientAddress } from './proxy.ts';

const HEADER = 'x-request-id';
const PROCESS_MARK = randomBytes(6).toString('hex');
/** These statuses can come in floods, so they are logged only at the debug level. The metrics count them. */
const FLOOD_STATUSES = [429, 503];

let requests = 0;

/** Gives the request an id. An id from a proxy or client is kept, so that one search finds the request in every log. */
export function assignRequestId({ headers }: IncomingMessage, response: ServerResponse): void {
  const given = headers[HEADER];
  const isPlain = typeof given === 'string' && /^[\w.:-]{1,128}$/.test(given);
  response.setHeader(HEADER, isPlain ? given : `${PROCESS_MARK}-${++requests}`);
}

export const logOf = ({ log }: Service, response: ServerResponse): Logger =>
  log.child({ requestId: response.getHeader(HEADER) });

/** What is known of a request when it comes in. */
export interface Arrival {
  /** The path without the query string, which can hold a sign-in token or a GraphQL query. */
  readonly path: string;
  /** The socket is kept here because Node clears `request.socket` when a route stops reading the body. */
  readonly socket: Socket;
  readonly startedAt: number;
}

export function logAnswer(service: Service, response: ServerResponse, { path, socket, startedAt }: Arrival): void {
  const { statusCode: status, req: request } = response;
  const level = status < 400 || FLOOD_STATUSES.includes(status) ? 'debug' : 'info';
  if (!service.log.isLevelEnabled(level)) return;
  const ms = Number((performance.now() - startedAt).toFixed(1));
  const address = clientAddress({ headers: request.headers, socket }, service.config);
  logOf(service, response)[level]({ method: request.method, path, status, ms, address }, 'Answered a request.');
}
