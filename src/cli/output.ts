import { Option } from 'commander';
import type { Progress } from '../store/database/pages.ts';

/** Control characters but tab and line feed, and the marks that turn the direction of text. */
const CONTROLS = /(?![\t\n])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

/** Stored text must not drive the terminal. In JSON the same escapes stand for the same text. */
export const inert = (text: string): string =>
  text.replace(CONTROLS, (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`);

export const print = (text: string): void => void process.stdout.write(`${inert(text)}\n`);

export const printError = (text: string): void => void process.stderr.write(`${inert(text)}\n`);

/** Not pino's own destination, which on a full disk throws, and then retries for ever at exit. */
export const logStream = { write: (line: string): void => void process.stderr.write(inert(line)) };

export interface JsonOption {
  json?: boolean;
}

export const jsonOption = (): Option => new Option('--json', 'print one JSON document');

/** Prints a command's result for a script, or for a person. */
export const report = ({ json }: JsonOption, data: object, lines: () => readonly string[]): void =>
  print(json ? JSON.stringify(data, null, 2) : lines().join('\n'));

export const example = (...commands: string[]): string =>
  `\nExample:\n${commands.map((command) => `  ${command}`).join('\n')}`;

const PROGRESS_MS = 2_000;

/** A line on standard error every two seconds, so a short run prints none. */
export function showProgress(): Progress {
  let shownAt = Date.now();
  return (step, done, total) => {
    if (Date.now() - shownAt < PROGRESS_MS) return;
    shownAt = Date.now();
    printError(
      `${step}: ${done.toLocaleString('en')}${total === undefined ? '' : ` of ${total.toLocaleString('en')}`}`,
    );
  };
}
