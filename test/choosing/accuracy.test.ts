import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/package-file.ts';
import { evaluate } from './evaluate.ts';

test('the docs give the precision and recall that the held-out tasks do', () => {
  const { tasks, wanted, chosen, right } = evaluate('held-out');
  const percent = (total) => Math.round((100 * right) / total);
  expect(readFileSync(packageFile('docs/integrations.md'), 'utf8').replace(/\s+/g, ' ')).toContain(
    `On ${tasks} model-labelled tasks, **precision is ${percent(chosen)}%** (${right} of ${chosen} children chosen) ` +
      `**and recall is ${percent(wanted)}%** (${right} of ${wanted} needed).`,
  );
});

test('on the tuning tasks it misses no child, and errs only where a single word is used in another sense', () => {
  const { wanted, right, mistakes } = evaluate('tuning');
  expect(right).toBe(wanted);
  expect(mistakes.map(({ task }) => task)).toEqual([
    'Fix the typo on the contact page',
    'How do I release the brake cable?',
    'Summarise the second part of this report',
    'Thank the customer for the product review',
    'Put these names in alphabetical order',
  ]);
});
