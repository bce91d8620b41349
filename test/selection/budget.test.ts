import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { select } from '../../src/selection/selection.ts';
import { item, snapshotOf } from '../support/catalogs.ts';
import { countTokens } from '../support/model.ts';

const THAI = 'การเขียนเนื้อหาสำหรับเว็บไซต์ควรใช้ภาษาที่เข้าใจง่าย และหลีกเลี่ยงศัพท์เฉพาะทาง ';
const CHINESE = '撰写网站内容时应使用通俗易懂的语言并避免使用行话，价格均已含税。';
const PARTS = [
  THAI,
  CHINESE,
  'word',
  ' ',
  '\n',
  '\t',
  '.',
  "'ll",
  '😀',
  '👩‍👩‍👧',
  'é',
  'HTMLParser',
  '1234567',
  '\uFFFD',
  '/',
  '---',
  'aGVsbG8gd29ybGQ',
  '\u00a0',
  '한국어',
];

describe.each(['cl100k_base', 'o200k_base'])('in %s', (encoding) => {
  const catalogOf = (content) =>
    snapshotOf({
      settings: { mode: 'BROAD', encoding },
      items: [item(1, 'First', { priority: 9 }), item(2, 'Second', {}, content)],
    });

  test('at every budget the count is exact, and a cut wastes at most 16 tokens and breaks no code point', () => {
    const contents = fc
      .array(fc.constantFrom(...PARTS), { minLength: 5, maxLength: 40, size: 'max' })
      .map((parts) => parts.join(''));
    const holds = (content) => {
      fc.pre((content.match(/\S+/g) ?? []).every((run) => Buffer.byteLength(run) < 500));
      const snapshot = catalogOf(content);
      for (let maxTokens = 30, outcome = ''; outcome !== 'DELIVERED'; maxTokens++) {
        const { text, tokens, items } = select(snapshot, { maxTokens });
        outcome = items[1]?.outcome;
        expect([tokens, text.isWellFormed()]).toEqual([countTokens(text, encoding), true]);
        expect(maxTokens - tokens).toBeGreaterThanOrEqual(0);
        if (outcome === 'SHORTENED') expect(maxTokens - tokens).toBeLessThanOrEqual(16);
      }
    };
    fc.assert(fc.property(contents, holds), { seed: 4, numRuns: 60, endOnFailure: true });
  });

  test('prose is cut between words', () => {
    const content = "Internationalisation, they said, isn't straightforward (see https://example.com/a/b). ".repeat(20);
    const snapshot = catalogOf(content);
    for (let maxTokens = 60; maxTokens < 300; maxTokens++) {
      const kept = select(snapshot, { maxTokens }).text.split('\n    ').at(-1).slice(0, -' […]'.length);
      expect(content.startsWith(`${kept} `), kept).toBe(true);
    }
  });

  test.each([
    ['100,000 unbroken letters', 'abcdefghij'.repeat(10_000)],
    ['Thai prose', THAI.repeat(1_300)],
    ['Chinese prose without punctuation', CHINESE.replace(/[，。]/g, '').repeat(3_400)],
    ['white space', `a${' \t'.repeat(50_000)}b`],
  ])('%s never overruns a budget, and is not dropped', (_, content) => {
    const snapshot = catalogOf(content);
    for (const maxTokens of [60, 500, 1_200]) {
      const { text, tokens, items } = select(snapshot, { maxTokens });
      expect(items[1].outcome).toBe('SHORTENED');
      expect(countTokens(text, encoding)).toBeLessThanOrEqual(tokens);
      expect(tokens).toBeLessThanOrEqual(maxTokens);
      expect(maxTokens - tokens).toBeLessThanOrEqual(16);
    }
  });
});
