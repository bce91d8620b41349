import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/package-file.ts';
import { evaluate } from './evaluate.ts';

const CLAIM = /On (\d+) model-labelled tasks, \*\*precision is (\d+)%.*? recall is (\d+)%/;

test('on the held-out tasks, precision and recall are at least what the manual says', () => {
  const manual = readFileSync(packageFile('docs/integrations.md'), 'utf8').replace(/\s+/g, ' ');
  const [taskCount, precision, recall] = CLAIM.exec(manual).slice(1).map(Number);
  const { tasks, wanted, chosen, right } = evaluate('held-out');
  const percent = (total) => Math.round((100 * right) / total);
  expect(tasks).toBe(taskCount);
  expect(percent(chosen)).toBeGreaterThanOrEqual(precision);
  expect(percent(wanted)).toBeGreaterThanOrEqual(recall);
});

/** In each of these tasks, a single word of a child is used in another sense. */
const KNOWN_MISTAKES = [
  'Fix the typo on the contact page',
  'How do I release the brake cable?',
  'Summarise the second part of this report',
  'Thank the customer for the product review',
  'Put these names in alphabetical order',
];

test('on the tuning tasks it misses no child, and makes no new mistake', () => {
  const { wanted, right, mistakes } = evaluate('tuning');
  expect(right).toBe(wanted);
  expect(mistakes.filter(({ task }) => !KNOWN_MISTAKES.includes(task))).toEqual([]);
});
