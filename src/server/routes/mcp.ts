import { ScopewiseError } from '../../catalog/errors.ts';
import type { Service } from '../../service/service.ts';
import { authenticate, isFromOwnPage } from '../auth/authenticate.ts';
import type { Route } from '../http/respond.ts';

/** `/mcp`. It takes a bearer key and never the session cookie, and loads the SDK for the first request that has one. */
export function mcpRoute(service: Service): Route {
  let loaded: typeof import('../../mcp/http.ts') | undefined;
  return async (request, response) => {
    response.setHeader('cache-control', 'no-store');
    if (request.headers.authorization === undefined)
      throw new ScopewiseError(
        'UNAUTHENTICATED',
        'Send a key as "Authorization: Bearer <key>". "scopewise keys create" makes one.',
      );
    const key = authenticate(service, request);
    // The protocol requires this of every server.
    if (request.headers.origin && !isFromOwnPage(request, service.config))
      throw new ScopewiseError('FORBIDDEN', 'A page of another origin cannot use MCP here.');
    loaded ??= await import('../../mcp/http.ts');
    await loaded.answerMcp(service, key, request, response);
  };
}
