import { withoutTrailingSlashes } from '../page.ts';

interface Pattern {
  /** The literal text between its wildcards. */
  parts: readonly string[];
  value: string;
}

/** Path patterns, filed under the folder that they start with, so that a path is tried against few of them. */
export class PathPatterns {
  readonly #byFolder = new Map<string, Pattern[]>();
  #longestFolder = 0;

  /** @param frontPaths What `<front>` stands for, besides `/`. */
  constructor(private readonly frontPaths: readonly string[]) {}

  add(pattern: string, value: string): void {
    const clean = withoutTrailingSlashes(pattern.toLowerCase());
    for (const parts of clean === '<front>' ? [['/'], ...this.frontPaths.map((path) => [path])] : [clean.split('*')]) {
      const start = parts[0] as string;
      // A pattern without a wildcard is filed under its whole text.
      const folder = parts.length === 1 ? start : start.slice(0, start.lastIndexOf('/') + 1);
      const filed = this.#byFolder.get(folder) ?? [];
      filed.push({ parts, value });
      this.#byFolder.set(folder, filed);
      this.#longestFolder = Math.max(this.#longestFolder, folder.length);
    }
  }

  valuesMatching(paths: readonly string[]): string[] {
    const values: string[] = [];
    for (const path of paths) {
      for (let end = 0; end <= this.#longestFolder; end = path.indexOf('/', end) + 1 || path.length) {
        for (const { parts, value } of this.#byFolder.get(path.slice(0, end)) ?? []) {
          if (matches(parts, path) && !values.includes(value)) values.push(value);
        }
        if (end === path.length) break;
      }
    }
    return values;
  }
}

/** Taking each part at its earliest place never loses a match, so nothing is tried twice. */
function matches(parts: readonly string[], path: string): boolean {
  const first = parts[0] as string;
  if (parts.length === 1) return path === first;
  if (!path.startsWith(first)) return false;
  let at = first.length;
  for (let i = 1; i < parts.length - 1; i++) {
    const part = parts[i] as string;
    const found = path.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  const last = parts[parts.length - 1] as string;
  return path.length - last.length >= at && path.endsWith(last);
}
