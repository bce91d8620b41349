import { createInterface } from 'node:readline/promises';
import type { JsonOption } from './output.ts';

export const canAsk = ({ json }: JsonOption): boolean => !json && process.stdin.isTTY && process.stdout.isTTY;

/** Anything but a yes, Ctrl-D included, is a no. */
export async function confirm(question: string): Promise<boolean> {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const answer = await terminal.question(`${question} [y/N] `).catch(() => '');
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
