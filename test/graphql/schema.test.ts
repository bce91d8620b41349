import { readFileSync } from 'node:fs';
import {
  buildSchema,
  isEnumType,
  isInputObjectType,
  isInterfaceType,
  isIntrospectionType,
  isObjectType,
  printSchema,
} from 'graphql';
import { expect, test } from 'vitest';
import { accessOf, enforceAccess } from '../../src/graphql/access.ts';
import { schema } from '../../src/graphql/schema.ts';
import { packageFile } from '../../src/package-file.ts';

const types = Object.values(schema.getTypeMap()).filter((type) => !isIntrospectionType(type));

test('schema.graphql is current; "npm run schema" writes it', () => {
  expect(readFileSync(packageFile('schema.graphql'), 'utf8')).toBe(`${printSchema(schema)}\n`);
});

test('every type, field, argument and enum value is described', () => {
  const partsOf = (type) => {
    if (isEnumType(type)) return type.getValues();
    const hasFields = isObjectType(type) || isInputObjectType(type) || isInterfaceType(type);
    return hasFields ? Object.values(type.getFields()).flatMap((field) => [field, ...(field.args ?? [])]) : [];
  };
  const undescribed = types.flatMap((type) =>
    [type, ...partsOf(type)].filter((part) => !part.description).map((part) => `${type.name}.${part.name}`),
  );
  expect(undescribed).toEqual([]);
});

test('every field has an access rule, and no mutation is open to a select key', () => {
  const rules = types
    .filter(isObjectType)
    .flatMap((type) =>
      Object.values(type.getFields()).map((field) => [`${type.name}.${field.name}`, accessOf(type, field)]),
    );
  expect(rules.filter(([, level]) => !level)).toEqual([]);
  expect(rules.filter(([name, level]) => name.startsWith('Mutation.') && level === 'SELECT')).toEqual([]);
  expect(() => enforceAccess(buildSchema('type Query { forgotten: String }'))).toThrow(
    'Query.forgotten has no access rule.',
  );
});
