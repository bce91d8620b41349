import { writeFileSync } from 'node:fs';
import { printSchema } from 'graphql';
import { packageFile } from '../package-file.ts';
import { schema } from './schema.ts';

writeFileSync(packageFile('schema.graphql'), `${printSchema(schema)}\n`);
