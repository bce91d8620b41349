import type { GraphQLError } from 'graphql';
import type { Plugin } from 'graphql-yoga';
import { LIMITS } from '../../catalog/limits.ts';
import { maskError } from '../../graphql/errors.ts';
import type { Service } from '../../service/service.ts';
import { logOf } from '../http/request-log.ts';
import type { ServerContext } from './use-key.ts';

/** Masks the errors of an execution ahead of Yoga, whose own hook is not told which request to name in the log. */
export const useLoggedErrors = (service: Service): Plugin<ServerContext> => ({
  onExecute: () => ({
    onExecuteDone({ args, result, setResult }) {
      if (!('errors' in result) || !result.errors) return;
      const log = logOf(service, args.contextValue.res);
      const errors = result.errors.slice(0, LIMITS.answerErrors).map((error: GraphQLError) => maskError(error, log));
      setResult({ ...result, errors });
    },
  }),
});
