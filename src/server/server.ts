import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ScopewiseError } from '../catalog/errors.ts';
import type { Service } from '../service/service.ts';
import { graphqlRoute } from './graphql-route.ts';
import { type Route, sendJson, statusOf } from './respond.ts';
import { SignIn } from './sign-in.ts';
import { scheduleSync } from './sync-schedule.ts';

export interface RunningServer {
  /** Such as `http://127.0.0.1:4000`. */
  readonly url: string;
  /** A single-use link that signs a browser in and opens this page. */
  signInLink(page: string): string;
  /** Finishes the requests that are under way. */
  close(): Promise<void>;
}

export async function startServer(service: Service): Promise<RunningServer> {
  const signIn = new SignIn(service);
  const routes = new Map<string, Route>([
    ['/graphql', graphqlRoute(service)],
    ['GET /healthz', (_, response) => sendJson(response, service.isStale ? 503 : 200, { ok: !service.isStale })],
    ['GET /sign-in', (request, response) => signIn.withLink(request, response)],
    ['POST /sign-in', (request, response) => signIn.withKey(request, response)],
    ['POST /sign-out', (request, response) => signIn.signOut(request, response)],
  ]);

  const handle = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    const [path = ''] = (request.url ?? '').split('?', 1);
    try {
      const route = routes.get(path) ?? routes.get(`${request.method} ${path}`);
      if (!route) throw new ScopewiseError('NOT_FOUND', 'There is nothing here. GraphQL is at /graphql.');
      await route(request, response);
    } catch (error) {
      const expected = error instanceof ScopewiseError;
      if (!expected) service.log.error({ err: error, path }, 'Unexpected error.');
      const [status, message, code] = expected
        ? [statusOf(error.code), error.message, error.code]
        : [500, 'Unexpected error.', 'INTERNAL_SERVER_ERROR'];
      if (response.headersSent) response.destroy();
      else sendJson(response, status, { errors: [{ message, extensions: { code } }] });
    }
  };

  const { host, port } = service.config;
  const server = createServer(handle).listen(port, host);
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) => {
    const cause =
      error.code === 'EADDRINUSE'
        ? 'Another program uses that port. Stop it, or choose another with --port.'
        : `${error.message}.`;
    throw new ScopewiseError('BAD_CONFIGURATION', `Cannot listen on ${host}:${port}. ${cause}`);
  });
  server.once('close', scheduleSync(service));
  const url = `http://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`;
  return {
    url,
    signInLink: (page) => url + signIn.newLink(page),
    close: () => new Promise((resolve) => server.close(() => resolve())),
  };
}
