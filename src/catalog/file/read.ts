import { extname } from 'node:path';
import { findNodeAtLocation, parseTree, printParseErrorCode, visit as visitJson } from 'jsonc-parser';
import { Composer, isMap, isNode, isScalar, visit, type Document as YamlDocument } from 'yaml';
import { describeProblem, InvalidInput, listProblems, type Path, parseInput, ScopewiseError } from '../errors.ts';
import { LIMITS } from '../limits.ts';
import { badFile, readTextFile } from '../text-file.ts';
import { TOO_DEEP, yamlTokens } from '../yaml-tokens.ts';
import { catalogFileSchema, type ParsedCatalogFile } from './format.ts';

export const isCatalogFile = (path: string): boolean =>
  ['.json', '.yml', '.yaml'].includes(extname(path).toLowerCase());
export const isJsonFile = (path: string): boolean => extname(path).toLowerCase() === '.json';

interface Document {
  value: unknown;
  /** The line of a place, or undefined if the file does not have it. */
  lineOf(path: Path): number | undefined;
}

export interface OpenCatalogFile {
  readonly file: ParsedCatalogFile;
  /** Runs a step whose problems are places in this file, and gives them its path and their lines. */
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

function readJson(path: string): Document {
  const text = readTextFile(path, LIMITS.catalogFileBytes);
  const keys: Set<string>[] = [];
  const refuse = (line: number, cause: string): never => {
    throw badFile(path, line + 1, cause);
  };
  const enter = (_offset: number, _length: number, line: number): void => {
    if (keys.push(new Set()) > LIMITS.nesting) refuse(line, TOO_DEEP);
  };
  // JSON.parse gives no line, and of a key that is given twice it silently keeps the last.
  visitJson(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: () => void keys.pop(),
      onArrayEnd: () => void keys.pop(),
      onObjectProperty(key, _offset, _length, line) {
        if (keys.at(-1)?.has(key)) refuse(line, `The key "${key}" is given twice.`);
        keys.at(-1)?.add(key);
      },
      onError: (code, _offset, _length, line) =>
        refuse(
          line,
          `This is not valid JSON: ${printParseErrorCode(code)
            .replace(/\B[A-Z]/g, ' $&')
            .toLowerCase()}.`,
        ),
    },
    { disallowComments: true },
  );
  let tree: ReturnType<typeof parseTree>;
  return {
    value: JSON.parse(text),
    lineOf(place) {
      tree ??= parseTree(text);
      const node = tree && findNodeAtLocation(tree, [...place]);
      return node && text.slice(0, node.offset).split(/\r\n?|\n/).length;
    },
  };
}

function readYaml(path: string): Document {
  // YAML counts a lone CR as a line break, and the parser does not.
  const text = readTextFile(path, LIMITS.yamlFileBytes).replace(/\r\n?/g, '\n');
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  const errorAt = (offset: number, cause: string): Error => badFile(path, lineAt(offset), cause);
  // The library's check for repeated keys is quadratic.
  const composer = new Composer({ merge: true, stringKeys: true, uniqueKeys: false });
  const [first, second] = composer.compose(yamlTokens(text, errorAt), true, text.length);
  if (second) throw errorAt(second.range[0], 'A catalog file holds one YAML document, and this is a second.');
  const document = first as YamlDocument.Parsed;
  const [fault] = [...document.errors, ...document.warnings];
  if (fault) throw errorAt(fault.pos[0], `This is not valid YAML: ${fault.message}.`);
  visit(document, {
    Map(_key, { items }) {
      const seen = new Set<unknown>();
      for (const key of items.map((pair) => pair.key).filter(isScalar)) {
        if (seen.has(key.value)) throw errorAt(key.range?.[0] ?? 0, 'This is not valid YAML: Map keys must be unique.');
        seen.add(key.value);
      }
    },
    // As a number, 007 or 1.10 would lose its spelling.
    Scalar(_key, node) {
      if (typeof node.value === 'number' && String(node.value) !== node.source) node.value = node.source;
    },
  });
  const lineOf = (place: Path): number | undefined => {
    const holder = document.getIn(place.slice(0, -1), true);
    const key = isMap(holder)
      ? holder.items.find((pair) => isScalar(pair.key) && pair.key.value === place.at(-1))?.key
      : undefined;
    const node = key ?? document.getIn(place, true);
    return isNode(node) && node.range ? lineAt(node.range[0]) : undefined;
  };
  try {
    return { value: document.toJS({ maxAliasCount: LIMITS.yamlAliases }), lineOf };
  } catch (error) {
    throw badFile(path, undefined, `This is not valid YAML: ${(error as Error).message}.`);
  }
}
