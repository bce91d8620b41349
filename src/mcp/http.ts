import type { IncomingMessage, ServerResponse } from 'node:http';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler } from '@modelcontextprotocol/server';
import type { Key } from '../access/key.ts';
import type { Service } from '../service/service.ts';
import { Consumer, serviceBackend } from './consumer.ts';
import { createMcpServer } from './server.ts';

/** Room for the longest task, even if JSON escapes every character. */
const maxRequestBodySize = 2 ** 20;

/**
 * Answers one request of streamable HTTP. The server keeps no state between requests, so each is checked against the
 * current keys.
 */
export function answerMcp(
  service: Service,
  key: Key,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  const query = new URL(request.url ?? '', 'http://localhost').searchParams;
  const consumer = new Consumer(serviceBackend(service), key, {
    agent: query.get('agent') ?? undefined,
    roles: query.getAll('roles').flatMap((list) => list.split(',').flatMap((role) => role.trim() || [])),
  });
  const handler = createMcpHandler(() => createMcpServer(consumer, service.log), {
    maxRequestBodySize,
    // The tools never change, and an open stream would keep the server from stopping.
    maxSubscriptions: 0,
  });
  return toNodeHandler(handler, { maxRequestBodySize })(request, response);
}
