import { defaultFieldResolver, type GraphQLObjectType, type GraphQLSchema } from 'graphql';
import { LIMITS } from '../../catalog/limits.ts';
import { memoize } from '../../common/memoize.ts';
import { pastLimit } from './query-shape.ts';

/** The fields whose size no query shows, since it goes with a budget or with what is stored. */
const UNBOUNDED: Readonly<Record<string, readonly string[]>> = {
  Selection: ['text', 'prompt', 'items', 'offers'],
  Translation: ['content'],
  UsageRecord: ['text', 'items'],
};

/** The characters that an element of a list counts as. */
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

/** Stops an answer before it outgrows memory. It changes the schema, once. */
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
