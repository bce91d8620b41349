import { ScopewiseError } from '../catalog/errors.ts';
import { defaultDatabase } from '../config.ts';
import { explainFault } from '../store/database/faults.ts';

/** The message that a failed command prints. Only an unexpected error is printed with its stack. */
export function describeFailure(thrown: unknown): string {
  const error = explainFault(thrown) as NodeJS.ErrnoException;
  if (!(error instanceof ScopewiseError)) return error.syscall ? error.message : `Unexpected error: ${error.stack}`;
  return error.code === 'UNAVAILABLE' && !process.env.DATABASE_URL
    ? `${error.message}\nDATABASE_URL is not set, so the database is ${defaultDatabase()}`
    : error.message;
}
