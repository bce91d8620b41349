// The console imports this file, so it must not import zod.
import type { Status } from './item.ts';

/**
 * The languages that publishing an item brings live when none are named: those that its draft edits, and those whose
 * status is `DRAFT`. An archived translation stays archived, unless the whole item is and nothing is drafted. Publishing
 * such an item can only mean that it should come back.
 */
export function waitingLanguages(
  stored: readonly { readonly language: string; readonly status: Status }[],
  drafted: readonly string[] = [],
): string[] {
  const comesBack = drafted.length === 0 && stored.every(({ status }) => status === 'ARCHIVED');
  const waiting = stored.filter(({ status }) => status === 'DRAFT' || comesBack);
  return [...new Set([...drafted, ...waiting.map(({ language }) => language)])];
}
