import {
  getNamedType,
  getNullableType,
  isIntrospectionType,
  isLeafType,
  isListType,
  isObjectType,
  isRequiredArgument,
} from 'graphql';
import { schema } from '../../../src/graphql/schema.ts';

const isList = (field) => isListType(getNullableType(field.type));

/** Every field of the schema that gives a list. */
export const LIST_FIELDS = Object.values(schema.getTypeMap())
  .filter((type) => isObjectType(type) && !isIntrospectionType(type))
  .flatMap((type) =>
    Object.values(type.getFields())
      .filter(isList)
      .map((field) => ({ name: `${type.name}.${field.name}`, ofLeaves: isLeafType(getNamedType(field.type)) })),
  );

/** A selection of every field that needs no argument, down to a depth. A page does not count as a level. */
export function everything(typeName, depth = 2) {
  const below = typeName.endsWith('Page') ? depth : depth - 1;
  const fields = Object.values(schema.getType(typeName).getFields()).flatMap((field) => {
    const type = getNamedType(field.type);
    if (field.args.some(isRequiredArgument)) return [];
    if (isLeafType(type)) return field.name;
    return below < 0 ? [] : `${field.name} { ${everything(type.name, below)} }`;
  });
  return `__typename ${fields.join(' ')}`;
}

/** For each list field in an answer, its greatest length. An object must have `__typename` for its lists to count. */
export function listLengths(value, lengths = {}) {
  for (const [field, inner] of Object.entries(typeof value === 'object' ? (value ?? {}) : {})) {
    const name = `${value.__typename}.${field}`;
    if (Array.isArray(inner) && value.__typename) lengths[name] = Math.max(lengths[name] ?? 0, inner.length);
    listLengths(inner, lengths);
  }
  return lengths;
}
