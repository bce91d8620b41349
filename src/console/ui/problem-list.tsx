import type { ReactNode } from 'react';
import { useCatalog } from '../api/catalog.ts';
import { problemsIn } from '../api/problems.ts';
import { fieldName } from './field-name.ts';

/** A failure's message, with each problem under the name that its field has on the screen. */
export function ProblemList({ failure }: { failure: { message: string } }): ReactNode {
  const catalog = useCatalog();
  const problems = problemsIn(failure);
  if (problems.length === 0) return failure.message;
  return problems.map(({ path, message }) => (
    <div key={`${path} ${message}`}>
      {path.length > 0 && `${fieldName(catalog, path)}: `}
      {message}
    </div>
  ));
}
