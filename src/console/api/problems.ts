/** What the server found wrong with one field. */
export interface Problem {
  path: readonly (string | number)[];
  message: string;
}

type Failure = object | null | undefined;

/**
 * The problems in a failure, with each path as a form names its field. That drops a preview's `edits` prefix and an
 * item's `fields`.
 */
export function problemsIn(failure: Failure): { path: string[]; message: string }[] {
  const problems = failure && 'problems' in failure ? (failure.problems as Problem[]) : [];
  return problems.map(({ path, message }) => {
    const inEdit = path.slice(path[0] === 'edits' ? 3 : 0).map(String);
    return { path: inEdit.slice(inEdit[0] === 'fields' ? 1 : 0), message };
  });
}

/** The message for a field such as `translations.fr.label`, or for anything in it. */
export const problemAt = (failure: Failure, field: string): string | undefined =>
  problemsIn(failure).find(({ path }) => `${path.join('.')}.`.startsWith(`${field}.`))?.message;
