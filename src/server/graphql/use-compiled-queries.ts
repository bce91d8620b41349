import type { DocumentNode, ExecutionArgs } from 'graphql';
import { type CompiledQuery, compileQuery, isCompiledQuery } from 'graphql-jit';
import type { Plugin } from 'graphql-yoga';
import { memoize } from '../../common/memoize.ts';

const RUNS_BEFORE_COMPILING = 3;

interface Operation {
  runs: number;
  compiled?: CompiledQuery;
}

/**
 * Compiles an operation once it has been sent a few times. Compiling one that is sent only once costs more than it
 * saves. Envelop's graphql-jit plugin is not used, because it keeps one compilation for each document, and so runs the
 * wrong operation of a document that has several.
 */
export function useCompiledQueries(): Plugin {
  // Yoga's parser cache gives the same document for the same text.
  const operationsOf = memoize((_document: DocumentNode) => new Map<ExecutionArgs['operationName'], Operation>());
  return {
    onExecute({ args: { schema, document, operationName }, executeFn, setExecuteFn }) {
      const operations = operationsOf(document);
      const operation = operations.get(operationName) ?? { runs: 0 };
      operations.set(operationName, operation);
      if (operation.runs++ === RUNS_BEFORE_COMPILING) {
        const result = compileQuery(schema, document, operationName ?? undefined);
        if (isCompiledQuery(result)) operation.compiled = result;
      }
      const { compiled } = operation;
      if (!compiled) return;
      setExecuteFn((args) => {
        const result = compiled.query(args.rootValue, args.contextValue, args.variableValues);
        // A result without data means that the variables were invalid and nothing has run. The usual executor then
        // runs, so that the error's message and status are the same as before compiling.
        return result instanceof Promise || result.data !== undefined ? result : executeFn(args);
      });
    },
  };
}
