import { extname } from 'node:path';
import { describeProblem, InvalidInput, listProblems, type Path, ScopewiseError } from '../errors.ts';
import { parseInput } from '../parse-input.ts';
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
  const nearestLine = (place: Path): number =>
    document.lineOf(place) ?? (place.length > 0 ? nearestLine(place.slice(0, -1)) : 1);
  const locating = <Result>(step: () => Result): Result => {
    try {
      return step();
    } catch (error) {
      if (!(error instanceof InvalidInput)) throw error;
      const lines = listProblems(
        error.problems,
        (problem) => badFile(path, nearestLine(problem.path), describeProblem(problem)).message,
      );
      throw new ScopewiseError('BAD_FILE', lines);
    }
  };
  return { file: locating(() => parseInput(catalogFileSchema, document.value)), locating };
}
