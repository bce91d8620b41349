import { randomBytes } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Logger } from 'pino';
import type { Service } from '../../service/service.ts';
import { clientAddress } from './proxy.ts';

const HEADER = 'x-request-id';
const PROCESS_MARK = randomBytes(6).toString('hex');
/** Refusals that come in floods. The metrics count them. */
const FLOODS = [429, 503];

let requests = 0;

/** Keeps the id that a proxy or client gave, so that one search finds a request in every log. */
export function nameRequest({ headers }: IncomingMessage, response: ServerResponse): void {
  const given = headers[HEADER];
  const isPlain = typeof given === 'string' && /^[\w.:-]{1,128}$/.test(given);
  response.setHeader(HEADER, isPlain ? given : `${PROCESS_MARK}-${++requests}`);
}

export const logOf = ({ log }: Service, response: ServerResponse): Logger =>
  log.child({ requestId: response.getHeader(HEADER) });

/** What is known of a request when it comes in. */
export interface Arrival {
  /** Without the query string, which can hold a sign-in token or a GraphQL query. */
  readonly path: string;
  /** A request that a route stops reading loses its own. */
  readonly socket: Socket;
  readonly startedAt: number;
}

export function logAnswer(service: Service, response: ServerResponse, { path, socket, startedAt }: Arrival): void {
  const { statusCode: status, req: request } = response;
  const level = status < 400 || FLOODS.includes(status) ? 'debug' : 'info';
  if (!service.log.isLevelEnabled(level)) return;
  const ms = Number((performance.now() - startedAt).toFixed(1));
  const address = clientAddress({ headers: request.headers, socket }, service.config);
  logOf(service, response)[level]({ method: request.method, path, status, ms, address }, 'Answered a request.');
}
