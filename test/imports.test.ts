import { expect, test } from 'vitest';
import { childOf, importCycles, importsUnder } from './support/import-cycles.ts';

test('a cycle is found, also one that exists only between folders', () => {
  const imports = new Map([
    ['src/a/one.ts', ['src/b/one.ts']],
    ['src/a/two.ts', []],
    ['src/b/one.ts', ['src/a/two.ts']],
  ]);
  expect(importCycles(imports)).toEqual([]);
  expect(importCycles(imports, childOf('src'))).toEqual(['src/a → src/b → src/a']);
});

test('type imports are read like any other', () => {
  expect(importsUnder('src/selection').get('src/selection/explain/explanation.ts')).toContain(
    'src/selection/decide/decision.ts',
  );
});

test('the folders of src, and sync, import each other one way only', () => {
  expect(importCycles(importsUnder('src', 'sync'), childOf('src'))).toEqual([]);
});

test('src/selection has no cycle among its files or its folders', () => {
  const imports = importsUnder('src/selection');
  expect(importCycles(imports)).toEqual([]);
  expect(importCycles(imports, childOf('src/selection'))).toEqual([]);
});
