import { readdirSync, readFileSync } from 'node:fs';
import { parseTree } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { readYaml } from '../../sync/drupal/format/yaml/read.ts';
import { Verbatim } from '../../sync/drupal/format/yaml/tree.ts';
import { safeText, writeFloat, writeYaml } from '../../sync/drupal/format/yaml/write.ts';

const read = (name) => readFileSync(new URL(`../../../shared/drupal/yaml/${name}`, import.meta.url), 'utf8');
const pairs = readdirSync(new URL('../../../shared/drupal/yaml', import.meta.url)).filter((name) =>
  name.endsWith('.yml'),
);

// JSON.parse would lose `1.0` and the order of integer keys.
function treeOf(json, node = parseTree(json)) {
  const children = node.children ?? [];
  if (node.type === 'array') return children.map((child) => treeOf(json, child));
  if (node.type === 'object')
    return new Map(children.map(({ children: [key, value] }) => [key.value, treeOf(json, value)]));
  const isFloat = node.type === 'number' && /[.e]/.test(json.slice(node.offset, node.offset + node.length));
  return isFloat ? new Verbatim(writeFloat(node.value), node.value) : node.value;
}

function plain(tree) {
  if (tree instanceof Map) return Object.fromEntries([...tree].map(([key, value]) => [key, plain(value)]));
  if (Array.isArray(tree)) return tree.map(plain);
  return tree instanceof Verbatim ? tree.value : tree;
}

describe('the pairs that Drupal wrote', () => {
  it('are all here', () => expect(pairs).toHaveLength(26));

  it.each(pairs)('%s is written byte for byte', (name) => {
    expect(writeYaml(treeOf(read(name.replace('.yml', '.json'))))).toBe(read(name));
  });

  it.each(pairs)('%s is read and written back unchanged', (name) => {
    expect(writeYaml(readYaml(read(name), name).tree)).toBe(read(name));
  });
});

describe('1,000 random values', () => {
  const cases = read('random.jsonl')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  it('are written as Drupal writes them', () => {
    expect(cases.map(({ input }) => writeYaml(treeOf(JSON.stringify(input))))).toEqual(cases.map(({ yaml }) => yaml));
  });

  it('are read back wherever Drupal reads them back', () => {
    const readable = cases.filter(({ roundtrips }) => roundtrips);
    expect(readable.map(({ yaml }) => plain(readYaml(yaml, yaml).tree))).toEqual(readable.map(({ input }) => input));
  });

  it('are quoted only where Drupal cannot read them back', () => {
    const texts = (value) => (typeof value === 'object' ? Object.values(value).flatMap(texts) : [String(value)]);
    const unreadable = new Set(cases.filter(({ roundtrips }) => !roundtrips).flatMap(({ input }) => texts(input.k)));
    const quoted = new Set(cases.flatMap(({ input }) => texts(input)).filter((text) => safeText(text) !== text));
    expect(quoted).toEqual(unreadable);
  });
});

it('quotes each text that Drupal misreads', () => {
  const texts = Object.values(JSON.parse(read('drupal-misreads.json')))
    .flatMap(Object.values)
    .map((entry) => entry.in)
    .filter((value) => typeof value === 'string');
  expect(texts).toHaveLength(6);
  for (const text of texts) {
    const yaml = writeYaml(new Map([['a', safeText(text)]]));
    expect(yaml).toMatch(/^a: ['"]/);
    expect(readYaml(yaml, 'a').get('a').text()).toBe(text);
  }
});

describe('edge cases', () => {
  // Where we differ on purpose: a BOM is no part of a key, a date stays text, and keys are always text.
  const ours = {
    '\ufeffa: 1': { a: 1 },
    'a: 2026-01-01': { a: '2026-01-01' },
    'true: 1': { true: 1 },
    '1.5: a': { 1.5: 'a' },
  };

  it.each(JSON.parse(read('decode.json')))('$yaml', ({ yaml, value, error }) => {
    if (error && !ours[yaml]) expect(() => readYaml(yaml, 'a.yml')).toThrow(/^a\.yml:\d+: /);
    else expect(plain(readYaml(yaml, 'a.yml').tree)).toEqual(ours[yaml] ?? value);
  });
});
