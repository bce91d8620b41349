import { extname } from 'node:path';
import { parseInput } from '../parse-input.ts';
import { locating } from './document.ts';
import { catalogFileSchema, type ParsedCatalogFile } from './format.ts';
import { readJson } from './read-json.ts';
import { readYaml } from './read-yaml.ts';
import { badFile } from './text-file.ts';

export const isCatalogFile = (path: string): boolean =>
  ['.json', '.yml', '.yaml'].includes(extname(path).toLowerCase());
export const isJsonFile = (path: string): boolean => extname(path).toLowerCase() === '.json';

export interface OpenCatalogFile {
  readonly file: ParsedCatalogFile;
  /**
   * Runs a step that checks this file's contents, and puts the file's path and the line before each problem that it
   * finds.
   */
  locating<Result>(step: () => Result): Result;
}

export function readCatalogFile(path: string): OpenCatalogFile {
  if (!isCatalogFile(path)) throw badFile(path, undefined, 'A catalog file ends in .json, .yml or .yaml.');
  const document = isJsonFile(path) ? readJson(path) : readYaml(path);
  return {
    file: locating(path, document, () => parseInput(catalogFileSchema, document.value)),
    locating: (step) => locating(path, document, step),
  };
}
