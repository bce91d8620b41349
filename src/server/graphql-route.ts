import { createYoga } from 'graphql-yoga';
import { maskError } from '../graphql/errors.ts';
import { schema } from '../graphql/schema.ts';
import type { Service } from '../service/service.ts';
import { EXAMPLE_QUERIES } from './example-queries.ts';
import type { Route } from './respond.ts';
import { useCompiledQueries } from './use-compiled-queries.ts';
import { type ServerContext, useKey } from './use-key.ts';

export const graphqlRoute = (service: Service): Route =>
  createYoga<ServerContext>({
    schema,
    plugins: [useKey(service), useCompiledQueries()],
    maskedErrors: { maskError: (error) => maskError(error, service.log) },
    logging: false,
    landingPage: false,
    multipart: false,
    // Never with credentials: another origin must bring a key, and cannot use the session cookie.
    cors(request) {
      const origin = request.headers.get('origin');
      const allowed = origin !== null && service.store.snapshot.catalog.settings.corsOrigins.includes(origin);
      return allowed && { origin: [origin], credentials: false, methods: ['GET', 'POST'] };
    },
    graphiql: {
      title: 'Scopewise',
      defaultTabs: EXAMPLE_QUERIES.map((query) => ({ query })),
      credentials: 'same-origin',
    },
    // Several megabytes, which most servers never need.
    renderGraphiQL: async (options) => (await import('@graphql-yoga/render-graphiql')).renderGraphiQL(options),
  });
