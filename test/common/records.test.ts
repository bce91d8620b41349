import { expect, test } from 'vitest';
import { mapValues, omit, own, patched } from '../../src/common/records.ts';

const record = () => JSON.parse('{ "__proto__": 1, "constructor": 2, "plain": 3 }');

test("a user's key is an ordinary key, even if objects inherit one of that name", () => {
  expect(JSON.stringify(mapValues(record(), (value) => [value]))).toBe(
    '{"__proto__":[1],"constructor":[2],"plain":[3]}',
  );
  expect(Object.keys(omit(record(), ['plain']))).toEqual(['__proto__', 'constructor']);
  expect(Object.keys(omit(record(), ['__proto__', 'constructor']))).toEqual(['plain']);
  expect([own(record(), 'constructor'), own({}, 'constructor'), own({}, '__proto__')]).toEqual([
    2,
    undefined,
    undefined,
  ]);
});

test('a patch sets null, and skips undefined', () => {
  expect(patched({ a: 1, b: 2, c: 3 }, { a: null, b: undefined })).toEqual({ a: null, b: 2, c: 3 });
});
