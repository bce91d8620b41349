import { HEX, INTEGER, NUMERIC, readPlainScalar, TIMESTAMP } from './plain-scalar.ts';
import { type Tree, type TreeMap, Verbatim } from './tree.ts';

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: control characters decide the quoting
const BINARY = /[\x01-\x06\x0e-\x1a\x1c-\x1f]/;
const UNPRINTABLE = /[\x00-\x1f\x7f\x85\xa0\u2028\u2029]/g;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: control characters decide the quoting
const KEYWORD = /^(null|~|true|false|y|n|yes|no|on|off)$/i;
const INDICATOR = /[\p{Zs}\u180e'":{}[\],&*#?]|^[-|<>=!%@`]/u;

const ESCAPES = new Map(
  Object.entries({
    '\0': '0',
    '\x07': 'a',
    '\b': 'b',
    '\t': 't',
    '\n': 'n',
    '\v': 'v',
    '\f': 'f',
    '\r': 'r',
    '\x1b': 'e',
    '\x85': 'N',
    '\xa0': '_',
    '\u2028': 'L',
    '\u2029': 'P',
  }),
);

/** The bytes that Drupal writes for a tree. */
export const writeYaml = (tree: Tree): string => (isFilled(tree) ? block(tree, '') : inline(tree));

/**
 * Quotes a text where needed, so that Drupal reads it back unchanged. Drupal's own writer leaves `0o17`, `.inf` and
 * blank lines in a form that its reader changes.
 */
export function safeText(text: string): Tree {
  const misread = isLiteral(text)
    ? /^\n* +(\n|$)|^\n+$/.test(text)
    : readPlainScalar(text) !== text && quoted(text) === text;
  return misread ? new Verbatim(isLiteral(text) ? doubleQuoted(text) : singleQuoted(text), text) : text;
}

const isFilled = (tree: Tree): tree is Tree[] | TreeMap =>
  Array.isArray(tree) ? tree.length > 0 : tree instanceof Map && tree.size > 0;

const isLiteral = (text: string): boolean => text.includes('\n') && !text.includes('\r');

function block(tree: Tree[] | TreeMap, indent: string): string {
  const entries = [...tree.entries()];
  const isList = entries.every(([key], index) => String(key) === String(index));
  const inner = `${indent}  `;
  return entries
    .map(([key, value], index) => {
      const lead = indent + (isList ? '-' : `${INTEGER.test(String(key)) ? key : quoted(String(key))}:`);
      let entry: string;
      if (typeof value === 'string' && isLiteral(value)) entry = `${lead} ${literal(value, inner)}`;
      else entry = isFilled(value) ? `${lead}\n${block(value, inner)}` : `${lead} ${inline(value)}\n`;
      return entry.endsWith('\n') || index === entries.length - 1 ? entry : `${entry}\n`;
    })
    .join('');
}

function literal(text: string, indent: string): string {
  const lines = text.split('\n');
  const width = lines.find((line) => /[^ ]/.test(line))?.startsWith(' ') ? '2' : '';
  const chomping = text.endsWith('\n\n') ? '+' : text.endsWith('\n') ? '' : '-';
  return `|${width}${chomping}${lines.map((line) => (line ? `\n${indent}${line}` : '\n')).join('')}`;
}

function inline(tree: Tree): string {
  if (typeof tree === 'string') return quoted(tree);
  if (tree instanceof Verbatim) return tree.source;
  if (typeof tree === 'number' && !Number.isSafeInteger(tree)) return writeFloat(tree);
  return typeof tree === 'object' && tree !== null ? '{  }' : String(tree);
}

/** As PHP prints a float: 14 digits, and always a decimal point. */
export function writeFloat(value: number): string {
  const [digits, exponent] = value.toExponential(13).split('e') as [string, string];
  const withPoint = (number: number): string => (Number.isInteger(number) ? `${number}.0` : String(number));
  if (Number(exponent) < -4 || Number(exponent) >= 14) return `${withPoint(Number(digits))}E${exponent}`;
  return Object.is(value, -0) ? '-0.0' : withPoint(Number(value.toPrecision(14)));
}

function quoted(text: string): string {
  if (text === '' || NUMERIC.test(text)) return singleQuoted(text);
  if (BINARY.test(text)) return `!!binary ${Buffer.from(text).toString('base64')}`;
  if (text.search(UNPRINTABLE) >= 0) return doubleQuoted(text);
  if (KEYWORD.test(text) || INDICATOR.test(text)) {
    const [single, double] = [singleQuoted(text), doubleQuoted(text)];
    return double.length < single.length ? double : single;
  }
  return /^\d[\d_]*$/.test(text) || HEX.test(text) || TIMESTAMP.test(text) ? singleQuoted(text) : text;
}

const singleQuoted = (text: string): string => `'${text.replaceAll("'", "''")}'`;

function doubleQuoted(text: string): string {
  const escaped = (character: string): string =>
    `\\${ESCAPES.get(character) ?? `x${character.charCodeAt(0).toString(16).padStart(2, '0')}`}`;
  return `"${text.replace(/["\\]/g, '\\$&').replace(UNPRINTABLE, escaped)}"`;
}
