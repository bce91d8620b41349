import SchemaBuilder from '@pothos/core';
import PrismaPlugin from '@pothos/plugin-prisma';
import { GraphQLError, GraphQLScalarType } from 'graphql';
import { z } from 'zod';
import type PrismaTypes from '../store/generated/pothos.ts';
import { getDatamodel } from '../store/generated/pothos.ts';
import type { Context } from './context.ts';

export interface SchemaTypes {
  Context: Context;
  PrismaTypes: PrismaTypes;
  DefaultFieldNullability: false;
  Scalars: { ID: { Input: string; Output: string | number }; DateTime: { Input: Date; Output: Date } };
}

export const builder = new SchemaBuilder<SchemaTypes>({
  plugins: [PrismaPlugin],
  defaultFieldNullability: false,
  prisma: { client: ({ state }) => state.service.store.db, dmmf: getDatamodel() },
});

builder.queryType({ description: 'The queries. All fields of one request see the same catalog version.' });
builder.mutationType({
  description: 'The mutations. Each is one transaction, and later mutations of the same request see its result.',
});

builder.addScalarType(
  'DateTime',
  new GraphQLScalarType({
    name: 'DateTime',
    description: 'A date and time in ISO 8601, such as `2027-03-02T09:30:00Z`.',
    serialize: (date) => (date as Date).toISOString(),
    parseValue(text) {
      if (z.iso.datetime({ offset: true }).safeParse(text).success) return new Date(text as string);
      throw new GraphQLError('Expected a moment such as "2027-03-02T09:30:00Z".');
    },
  }),
);

export type Types = PothosSchemaTypes.ExtendDefaultTypes<SchemaTypes>;

/**
 * Builds an enum from a description for each value. Pass the type of the values, so that a missing one fails the build.
 */
export function describedEnum<Value extends string>(
  name: string,
  description: string,
  values: Record<Value, string>,
): PothosSchemaTypes.EnumRef<Types, Value> {
  const described = Object.entries<string>(values).map(([value, text]) => [value, { value, description: text }]);
  return builder.enumType(name, { description, values: Object.fromEntries(described) }) as PothosSchemaTypes.EnumRef<
    Types,
    Value
  >;
}
