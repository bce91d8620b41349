import { describeProblem, InvalidInput, listProblems, type Path, ScopewiseError } from '../errors.ts';
import { badFile } from './text-file.ts';

/** A parsed file, before it is checked. */
export interface Document {
  value: unknown;
  /** The line on which the value at this path stands, or undefined if the file does not have it. */
  lineOf(path: Path): number | undefined;
}

/** Runs a step that checks a document, and puts the file's path and the line before each problem that it finds. */
export function locating<Result>(path: string, document: Document, step: () => Result): Result {
  const nearestLine = (place: Path): number =>
    document.lineOf(place) ?? (place.length > 0 ? nearestLine(place.slice(0, -1)) : 1);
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
}
