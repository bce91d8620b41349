import {
  defaultFieldResolver,
  type GraphQLField,
  type GraphQLObjectType,
  type GraphQLSchema,
  isIntrospectionType,
  isObjectType,
} from 'graphql';
import { type Level, requireLevel } from '../access/key.ts';
import type { Context } from './context.ts';

/** As the `extensions` of a field, or of a type for all of its fields: the least key that may read it. */
export const ANY_KEY = { access: 'SELECT' } as const;
export const EDITORS = { access: 'EDITOR' } as const;
export const ADMINS = { access: 'ADMIN' } as const;

export const accessOf = (type: GraphQLObjectType, field: GraphQLField<unknown, Context>): Level | undefined =>
  (field.extensions.access ?? type.extensions.access) as Level | undefined;

/** Guards each field by its rule. A field without one stops the server, so nothing is ever open by oversight. */
export function enforceAccess(schema: GraphQLSchema): GraphQLSchema {
  for (const type of Object.values(schema.getTypeMap())) {
    if (!isObjectType(type) || isIntrospectionType(type)) continue;
    for (const field of Object.values(type.getFields())) {
      const name = `${type.name}.${field.name}`;
      const level = accessOf(type, field);
      if (!level) throw new Error(`${name} has no access rule.`);
      if (level === 'SELECT') continue;
      const { resolve = defaultFieldResolver } = field;
      field.resolve = (source, args, context: Context, info) => {
        requireLevel(context.state.key, level, name);
        return resolve(source, args, context, info);
      };
    }
  }
  return schema;
}
