import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Plugin } from 'graphql-yoga';
import { RequestState } from '../../graphql/context.ts';
import type { Service } from '../../service/service.ts';
import { authenticate } from '../auth/authenticate.ts';
import { withHttpStatus } from './http-error.ts';

export interface ServerContext {
  req: IncomingMessage;
  res: ServerResponse;
  state?: RequestState;
}

/** Authenticates a request before its body is read, and gives it the current snapshot. */
export const useKey = (service: Service): Plugin<object, ServerContext> => ({
  onRequestParse({ serverContext }) {
    try {
      serverContext.state = new RequestState(service, authenticate(service, serverContext.req));
    } catch (error) {
      throw withHttpStatus(error);
    }
  },
});
