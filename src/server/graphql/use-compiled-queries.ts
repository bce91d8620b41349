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
 * Compiles an operation once it has come back a few times; compiling one that is sent only once costs more than it saves.
 * Envelop's plugin for this keeps one compilation for a document, and so runs the wrong one of several operations.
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
        // Bad variables, so nothing has run. The usual executor words that, and sets the status, as it did the first times.
        return result instanceof Promise || result.data !== undefined ? result : executeFn(args);
      });
    },
  };
}
