import { maxAliasesRule } from '@escape.tech/graphql-armor-max-aliases';
import { maxDepthRule } from '@escape.tech/graphql-armor-max-depth';
import {
  type DocumentNode,
  GraphQLError,
  type GraphQLSchema,
  getOperationAST,
  NoFragmentCyclesRule,
  NoUnusedFragmentsRule,
  type OperationDefinitionNode,
  parse,
  UniqueFragmentNamesRule,
  type ValidationRule,
  validate,
} from 'graphql';
import type { Plugin } from 'graphql-yoga';
import { ScopewiseError } from '../../catalog/errors.ts';
import { LIMITS } from '../../catalog/limits.ts';
import { memoize } from '../../common/memoize.ts';
import { type Cost, costFor, costOf } from './query-cost.ts';
import { limitRepetition, limitVariables, pastLimit } from './query-shape.ts';

const armor = {
  onReject: [
    (_: unknown, { message }: GraphQLError): never => {
      throw pastLimit(message.replace('Syntax Error: ', ''));
    },
  ],
};

/**
 * These rules run first. They are quick on any document, and a document must pass them before it is safe to spread its
 * fragments.
 */
const FIRST_RULES: readonly ValidationRule[] = [
  maxDepthRule({ n: LIMITS.queryDepth, ...armor }),
  maxAliasesRule({ n: LIMITS.queryAliases, ...armor }),
  UniqueFragmentNamesRule,
  NoFragmentCyclesRule,
  NoUnusedFragmentsRule,
];

/** When validation reaches `maxErrors`, it adds one more error that says so. */
const VALIDATION = { maxErrors: LIMITS.answerErrors - 1 };

/** Runs a step. If the step hits a limit, the request gets the HTTP status of an invalid query. */
function withLimitStatus<Result>(step: () => Result): Result {
  try {
    return step();
  } catch (thrown) {
    // The parser and the rules recurse, so they can run out of stack before they could count the levels.
    const error =
      thrown instanceof RangeError ? pastLimit(`The query nests deeper than ${LIMITS.queryDepth} levels.`) : thrown;
    if (!(error instanceof ScopewiseError)) throw error;
    throw new GraphQLError(error.message, { extensions: { code: error.code, http: { spec: true, status: 400 } } });
  }
}

const parseWithinLimits = (source: string): DocumentNode =>
  withLimitStatus(() => {
    if (source.length > LIMITS.queryLength)
      throw pastLimit(`The query is longer than ${LIMITS.queryLength} characters. Send long texts as variables.`);
    const document = parse(source, { maxTokens: LIMITS.queryTokens });
    if (document.definitions.length <= LIMITS.queryDefinitions) return document;
    throw pastLimit(`The query has more than ${LIMITS.queryDefinitions} operations and fragments.`);
  });

/** Refuses a query that would take too long, before any of it runs. Validation and cost are cached for each query. */
export function useQueryLimits(schema: GraphQLSchema): Plugin {
  const errorsOf = memoize((document: DocumentNode) =>
    withLimitStatus(() => {
      const errors = validate(schema, document, FIRST_RULES, VALIDATION);
      if (errors.length > 0) return errors;
      limitRepetition(document);
      return validate(schema, document, undefined, VALIDATION);
    }),
  );
  const costs = new WeakMap<OperationDefinitionNode, Cost>();
  return {
    onParse: ({ setParseFn }) => setParseFn((source) => parseWithinLimits(source as string)),
    onValidate: ({ setValidationFn }) => setValidationFn((_, document) => errorsOf(document)),
    onExecute: ({ args: { document, operationName, variableValues } }) =>
      withLimitStatus(() => {
        limitVariables(variableValues);
        const operation = getOperationAST(document, operationName);
        if (!operation) return;
        if (!costs.has(operation)) costs.set(operation, costOf(schema, document, operation));
        const cost = costFor(costs.get(operation) as Cost, variableValues ?? {});
        if (cost > LIMITS.queryCost)
          throw pastLimit(
            `The query costs ${cost}, and the limit is ${LIMITS.queryCost}. Ask for smaller pages with "first", or split it.`,
          );
      }),
  };
}
