import { GraphQLError, type GraphQLErrorExtensions } from 'graphql';
import type { Logger } from 'pino';
import { InvalidInput, ScopewiseError } from '../catalog/errors.ts';
import { explainFault } from '../store/database/faults.ts';

/**
 * Gives every error a code. An expected error keeps its message. Any other is logged, and the caller learns no details.
 */
export function maskError(error: unknown, log: Logger): GraphQLError {
  const located = error instanceof GraphQLError ? error : undefined;
  const cause = explainFault(located?.originalError ?? error);
  // An error from a compiled query has locations but no AST nodes, so its locations are copied and not computed again.
  const answer = (message: string, extensions: GraphQLErrorExtensions): GraphQLError =>
    Object.assign(new GraphQLError(message, { path: located?.path, extensions }), { locations: located?.locations });
  if (cause instanceof ScopewiseError) {
    return answer(cause.message, {
      code: cause.code,
      ...cause.details,
      ...(cause instanceof InvalidInput && { problems: cause.problems }),
    });
  }
  if (located && cause instanceof GraphQLError)
    return answer(located.message, { code: 'BAD_REQUEST', ...located.extensions });
  log.error({ err: cause, path: located?.path }, 'Unexpected error.');
  return answer('Unexpected error.', { code: 'INTERNAL_SERVER_ERROR', unexpected: true });
}
