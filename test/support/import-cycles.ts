import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** `from './a.ts'`, `import './a.ts'` and `import('./a.ts')`. Type imports count, since a reader has to follow them too. */
const RELATIVE_IMPORT = /\b(?:from|import)\s*\(?\s*'(\.[^']*\.tsx?)'/g;

/** For each source file under these folders, the files that it imports. Paths start at the project's root. */
export function importsUnder(...folders: string[]): Map<string, string[]> {
  const files = folders
    .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => `${folder}/${name}`))
    .map((file) => file.replaceAll('\\', '/'))
    .filter((file) => /\.tsx?$/.test(file) && !file.includes('/generated/'));
  const importsOf = (file: string): string[] =>
    Array.from(readFileSync(file, 'utf8').matchAll(RELATIVE_IMPORT), ([, path]) =>
      posix.join(posix.dirname(file), path),
    );
  return new Map(files.map((file) => [file, importsOf(file)]));
}

/**
 * The cycles among the parts that `partOf` puts the files in, each written as "a → b → a". By default every file is a
 * part of its own.
 */
export function importCycles(imports: Map<string, string[]>, partOf = (file: string): string => file): string[] {
  const graph = new Map<string, Set<string>>();
  for (const [file, imported] of imports) {
    const part = partOf(file);
    const others = imported.filter((other) => imports.has(other)).map(partOf);
    graph.set(part, new Set([...(graph.get(part) ?? []), ...others.filter((other) => other !== part)]));
  }
  const cycles: string[] = [];
  const finished = new Set<string>();
  const follow = (part: string, trail: string[]): void => {
    if (trail.includes(part)) cycles.push([...trail.slice(trail.indexOf(part)), part].join(' → '));
    else if (!finished.has(part)) {
      for (const next of graph.get(part) ?? []) follow(next, [...trail, part]);
      finished.add(part);
    }
  };
  for (const part of graph.keys()) follow(part, []);
  return cycles;
}

/** A `partOf` that gives the file or folder directly inside `folder`. A file elsewhere belongs to its top folder. */
export const childOf =
  (folder: string) =>
  (file: string): string =>
    file.split('/', file.startsWith(`${folder}/`) ? folder.split('/').length + 1 : 1).join('/');
