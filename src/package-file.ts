import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const root = dirname(createRequire(import.meta.url).resolve('scopewise/package.json'));

/** The path of a file that ships with the package, from the source and from the build alike. */
export const packageFile = (relative: string): string => join(root, relative);
