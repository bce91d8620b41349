import { relative, sep } from 'node:path';
import type { LintFinding } from '../../review/lint/index.ts';
import type { Place } from './places.ts';

const percentEncoded = (text: string, special: RegExp): string => text.replace(special, encodeURIComponent);

/** A finding as a workflow command of GitHub Actions. Stored text is escaped, so that it cannot start a command of its own. */
export function annotationOf({ rule, message, fix }: LintFinding, place: Place | undefined): string {
  // GitHub wants a path from the root of the repository.
  const file = place && relative(process.env.GITHUB_WORKSPACE || '.', place.file).replaceAll(sep, '/');
  const properties = Object.entries({ file, line: place?.line, title: rule.code }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${percentEncoded(String(value), /[%\r\n:,]/g)}`,
  );
  return `::${rule.severity.toLowerCase()} ${properties.join()}::${percentEncoded(`${message}\nFix: ${fix}`, /[%\r\n]/g)}`;
}
