import { once } from 'node:events';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import type { Logger } from 'pino';
import { adminKey } from '../access/key.ts';
import { Consumer, type Identity, type ToolBackend } from './consumer.ts';
import { createMcpServer } from './server.ts';

/** Whoever can run the command can read the catalog, and so may name any agent and roles. */
const COMMAND_LINE = adminKey('mcp', 'scopewise mcp');

/** Serves until the client closes standard input, or a signal comes. */
export async function serveOverStdio(backend: ToolBackend, identity: Identity, log: Logger): Promise<void> {
  const consumer = new Consumer(backend, COMMAND_LINE, identity);
  const stopped = Promise.race([once(process.stdin, 'end'), once(process, 'SIGTERM'), once(process, 'SIGINT')]);
  const connection = serveStdio(() => createMcpServer(consumer, log), {
    onerror: (error) => log.warn({ err: error }, 'An MCP message could not be handled.'),
  });
  await stopped;
  await connection.close();
}
