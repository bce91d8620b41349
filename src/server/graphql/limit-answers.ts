import { defaultFieldResolver, type GraphQLObjectType, type GraphQLSchema } from 'graphql';
import { LIMITS } from '../../catalog/limits.ts';
import { memoize } from '../../common/memoize.ts';
import { pastLimit } from './query-shape.ts';

/** The fields whose size cannot be told from a query, because it depends on a token budget or on stored data. */
const UNBOUNDED: Readonly<Record<string, readonly string[]>> = {
  Selection: ['text', 'prompt', 'items', 'offers'],
  Translation: ['content'],
  UsageRecord: ['text', 'items'],
};

/** Each element of a list counts as this many characters. */
const ELEMENT_LENGTH = 200;

export interface AnswerMeter {
  answerLength?: number;
}

function add<Value>(meter: AnswerMeter, value: Value): Value {
  const length = typeof value === 'string' ? value.length : Array.isArray(value) ? value.length * ELEMENT_LENGTH : 0;
  meter.answerLength = (meter.answerLength ?? 0) + length;
  if (meter.answerLength <= LIMITS.answerLength) return value;
  throw pastLimit(`The answer would be longer than ${LIMITS.answerLength} characters. Ask for less at once.`);
}

/**
 * Makes an answer fail before it grows too large for memory. It wraps the schema's resolvers in place, and only once.
 */
export const limitAnswers = memoize((schema: GraphQLSchema): GraphQLSchema => {
  for (const [type, names] of Object.entries(UNBOUNDED)) {
    for (const name of names) {
      const field = (schema.getType(type) as GraphQLObjectType).getFields()[name];
      if (!field) throw new Error(`There is no field ${type}.${name}.`);
      const { resolve = defaultFieldResolver } = field;
      field.resolve = (source, args, meter: AnswerMeter, info) => {
        add(meter, undefined);
        const value = resolve(source, args, meter, info);
        return value instanceof Promise ? value.then((result) => add(meter, result)) : add(meter, value);
      };
    }
  }
  return schema;
});
