import { GraphQLError } from 'graphql';
import type { Logger } from 'pino';
import { InvalidInput, ScopewiseError } from '../catalog/errors.ts';
import { explainFault } from '../store/faults.ts';

/** Gives every error a code. An expected one keeps its message; any other is logged, and tells the caller nothing. */
export function maskError(error: unknown, log: Logger): GraphQLError {
  const located = error instanceof GraphQLError ? error : undefined;
  const cause = explainFault(located?.originalError ?? error);
  const place = { nodes: located?.nodes, source: located?.source, positions: located?.positions, path: located?.path };
  if (cause instanceof ScopewiseError) {
    const problems = cause instanceof InvalidInput && { problems: cause.problems };
    return new GraphQLError(cause.message, {
      ...place,
      extensions: { code: cause.code, ...cause.details, ...problems },
    });
  }
  if (located && cause instanceof GraphQLError) {
    located.extensions.code ??= 'BAD_REQUEST';
    return located;
  }
  log.error({ err: cause, path: located?.path }, 'Unexpected error.');
  return new GraphQLError('Unexpected error.', {
    ...place,
    extensions: { code: 'INTERNAL_SERVER_ERROR', unexpected: true },
  });
}
