import type { IncomingMessage, ServerResponse } from 'node:http';
import { GraphQLError } from 'graphql';
import type { Plugin } from 'graphql-yoga';
import { ScopewiseError } from '../../catalog/errors.ts';
import { RequestState } from '../../graphql/context.ts';
import type { Service } from '../../service/service.ts';
import { authenticate } from '../auth/authenticate.ts';
import { headersOf, statusOf } from '../http/respond.ts';

export interface ServerContext {
  req: IncomingMessage;
  res: ServerResponse;
  state?: RequestState;
}

/** Lets a request in by its key, before its body is read, and pins it to the current snapshot. */
export const useKey = (service: Service): Plugin<object, ServerContext> => ({
  onRequestParse({ serverContext }) {
    try {
      serverContext.state = new RequestState(service, authenticate(service, serverContext.req));
    } catch (error) {
      if (!(error instanceof ScopewiseError)) throw error;
      throw new GraphQLError(error.message, {
        extensions: {
          code: error.code,
          ...error.details,
          http: { status: statusOf(error.code), headers: headersOf(error) },
        },
      });
    }
  },
});
