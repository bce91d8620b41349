import { type Tree, Verbatim } from './tree.ts';

/** What PHP's `is_numeric` accepts, if the only white space is spaces. */
export const NUMERIC = /^ *[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)? *$/i;
export const HEX = /^0x[0-9a-f_]+$/i;
export const TIMESTAMP = /^\d{4}-\d\d?-\d\d?(([Tt]|[ \t]+)\d\d?:\d\d:\d\d(\.\d*)?([ \t]*(Z|[-+]\d\d?(:\d\d)?))?)?$/;
export const INTEGER = /^(0|-?[1-9]\d{0,17})$/;

/** What Drupal takes an unquoted scalar for. Unlike in YAML 1.1, `yes`, `on` and `010` are text. */
export function readPlainScalar(source: string): Tree {
  if (/^(null|~|)$/i.test(source)) return null;
  if (/^(true|false)$/i.test(source)) return source.toLowerCase() === 'true';
  if (INTEGER.test(source) && Number.isSafeInteger(Number(source))) return Number(source);
  if (/^-?\d+$/.test(source) || TIMESTAMP.test(source)) return new Verbatim(source, source);
  if (/^(-?\.inf|\.nan)$/i.test(source)) return new Verbatim(source, source.startsWith('-') ? -Infinity : Infinity);
  if (NUMERIC.test(source) || HEX.test(source) || /^[+-]?(0o[0-7_]+|\d[\d_]*(\.[\d_]+)?)$/.test(source)) {
    return new Verbatim(source, Number(source.replace(/[_]|^[+-]/g, '')) * (source.startsWith('-') ? -1 : 1));
  }
  return source;
}
