import { type CST, Lexer, Parser } from 'yaml';
import { LIMITS } from '../limits.ts';

export const TOO_DEEP = `The file is nested deeper than the limit of ${LIMITS.nesting} levels.`;

/** Runs the YAML parser one step at a time, so that deep nesting is refused before it has filled the memory. */
export function* yamlTokens(text: string, errorAt: (offset: number, cause: string) => Error): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    yield* parser.next(lexeme);
    // The stack also holds the document and a scalar.
    if (parser.stack.length > LIMITS.nesting + 2) throw errorAt(parser.offset, TOO_DEEP);
  }
  yield* parser.end();
}
