import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const root = dirname(require.resolve('scopewise/package.json'));

/** The path of a file that ships with the package, from the source and from the build alike. */
export const packageFile = (relative: string): string => join(root, relative);

export const PACKAGE: { readonly description: string; readonly version: string } = require('scopewise/package.json');
