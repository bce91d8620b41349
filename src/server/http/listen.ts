import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import { type AddressInfo, Server, type Socket } from 'node:net';
import { ScopewiseError } from '../../catalog/errors.ts';
import type { Config } from '../../config.ts';

/**
 * This is longer than proxies keep an idle connection. Otherwise a proxy could send a request just as the server closes
 * the connection.
 */
const KEEP_ALIVE_MS = 75_000;
const SWEEP_MS = 20;
/** How long the requests under way get to finish. */
const DRAIN_MS = 20_000;

const REMEDIES: Readonly<Record<string, string>> = {
  EADDRINUSE: 'Another program uses that port. Stop it, or choose another with --port or SCOPEWISE_PORT.',
  EACCES: 'This user may not use that port. Choose one from 1024 up with --port.',
  EADDRNOTAVAIL: 'That is not an address of this machine. Choose one with --host, or 0.0.0.0 for all.',
};

export interface Listener {
  /** Such as `http://127.0.0.1:4000`. */
  readonly url: string;
  /** Takes no more connections, and finishes the requests that are under way. */
  close(): Promise<void>;
}

export async function listen({ host, port }: Config, handle: RequestListener): Promise<Listener> {
  const sockets = new Set<Socket>();
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    if (!server.listening) response.setHeader('connection', 'close');
    handle(request, response);
  });
  server.on('connection', (socket) => sockets.add(socket.once('close', () => sockets.delete(socket))));
  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    const remedy = REMEDIES[error.code ?? ''] ?? `${error.message}.`;
    throw new ScopewiseError('BAD_CONFIGURATION', `Cannot listen on ${host}:${port}. ${remedy}`);
  });

  // Node's `closeIdleConnections` would cut off a long answer that is still being sent. It would also leave open a
  // connection that a browser opened in advance and never used.
  const closeIdle = (): void => {
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    if ([...sockets].every((socket) => socket.writableLength === 0)) server.closeIdleConnections();
  };
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close(): Promise<void> {
      const sweeps = setInterval(closeIdle, SWEEP_MS);
      const deadline = setTimeout(() => server.closeAllConnections(), DRAIN_MS);
      await new Promise((resolve) => Server.prototype.close.call(server, resolve));
      clearInterval(sweeps);
      clearTimeout(deadline);
      server.close();
    },
  };
}
