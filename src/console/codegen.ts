// Checks the console's operations against schema.graphql, and writes their types and the enums' descriptions.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codegen } from '@graphql-codegen/core';
import * as typedDocuments from '@graphql-codegen/typed-document-node';
import * as operations from '@graphql-codegen/typescript-operations';
import { Kind, parse } from 'graphql';
import { packageFile } from '../package-file.ts';

const folder = packageFile('src/console');
const schema = parse(readFileSync(packageFile('schema.graphql'), 'utf8'));
const documents = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((location) => location.endsWith('.graphql'))
  .map((location) => ({ location, document: parse(readFileSync(join(folder, location), 'utf8')) }));

const types = await codegen({
  filename: 'api.ts',
  schema,
  documents,
  pluginMap: { operations, typedDocuments },
  plugins: [{ operations: {} }, { typedDocuments: {} }],
  config: {
    documentMode: 'string',
    useTypeImports: true,
    scalars: { DateTime: 'string', ID: { input: 'string', output: 'string' } },
  },
});

const help = schema.definitions
  .filter((definition) => definition.kind === Kind.ENUM_TYPE_DEFINITION)
  .map(({ name, values = [] }) => {
    const described = Object.fromEntries(values.map((value) => [value.name.value, value.description?.value]));
    return `export const ${name.value}Help = ${JSON.stringify(described)};`;
  });

mkdirSync(join(folder, 'generated'), { recursive: true });
writeFileSync(join(folder, 'generated/api.ts'), ['// @ts-nocheck', types, ...help].join('\n'));
