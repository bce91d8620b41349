import { isUtf8 } from 'node:buffer';
import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  type Scalar,
} from 'yaml';
import type { Path } from '../../../../src/catalog/errors.ts';
import { badFile } from '../../../../src/catalog/file/text-file.ts';
import { yamlTokens } from '../../../../src/catalog/file/yaml-tokens.ts';
import { DRUPAL_LIMITS } from '../../limits.ts';
import { YamlNode } from './node.ts';
import { readPlainScalar } from './plain-scalar.ts';
import { type Tree, type TreeMap, Verbatim } from './tree.ts';
import { safeText } from './write.ts';

/** Reads YAML as Drupal does. `file` names the text in errors. */
export function readYaml(given: string, file: string): YamlNode {
  const text = given.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const errorAt = (offset: number, cause: string): Error =>
    badFile(file, text.slice(0, offset).split('\n').length, cause);
  const tree = toTree(parse(text, errorAt).contents, errorAt);
  // Lines are needed only for an error, so the syntax tree is made again then instead of being kept.
  return new YamlNode(tree, (path, cause) => errorAt(offsetOf(parse(text, errorAt).contents, path), cause));
}

type ErrorAt = (offset: number, cause: string) => Error;

const NOT_A_KEY =
  'Expected a key, a colon and a plain space. Look for stray text, such as a Markdown fence or a no-break space.';

function parse(text: string, errorAt: ErrorAt): Document.Parsed {
  // The library's check for repeated keys is quadratic, so `toTree` makes it.
  const [document, second] = new Composer({ schema: 'failsafe', uniqueKeys: false, keepSourceTokens: true }).compose(
    yamlTokens(text, errorAt),
    true,
    text.length,
  );
  if (second) throw errorAt(second.range[0], 'Drupal reads one YAML document from a file, and this is a second.');
  // Drupal itself writes a block whose first line holds only spaces without the indicator that YAML asks for.
  const error = document?.errors.find(({ message }) => !message.includes('more-indented leading empty lines'));
  if (error) throw errorAt(error.pos[0], error.code === 'MULTILINE_IMPLICIT_KEY' ? NOT_A_KEY : `${error.message}.`);
  return document as Document.Parsed;
}

function toTree(root: unknown, errorAt: ErrorAt): Tree {
  const anchors = new Map<string, { tree: Tree; values: number }>();
  let values = 0;
  let aliased = 0;
  const fail = (node: unknown, cause: string): never => {
    throw errorAt((isNode(node) && node.range?.[0]) || 0, cause);
  };

  function visit(node: unknown): Tree {
    if (isAlias(node)) {
      const anchor =
        anchors.get(node.source) ??
        fail(node, `No anchor "${node.source}" stands before this alias. Quote text that starts with *.`);
      values += anchor.values;
      aliased += anchor.values;
      if (aliased > DRUPAL_LIMITS.aliasedValues)
        fail(node, `The aliases stand for more than the limit of ${DRUPAL_LIMITS.aliasedValues} values.`);
      return anchor.tree;
    }
    if (!isNode(node)) return null;
    const before = values++;
    if (node.tag && !/^tag:yaml.org,2002:(str|binary)$/.test(node.tag))
      fail(node, `The tag ${node.tag} is not supported. Quote text that starts with !.`);
    const tree = isScalar(node) ? scalar(node) : isSeq(node) ? node.items.map(visit) : map(node);
    if (node.anchor) anchors.set(node.anchor, { tree, values: values - before });
    return tree;
  }

  function map(node: Node): Tree {
    const entries: TreeMap = new Map();
    const written = new Set<string>();
    for (const { key, value } of isMap(node) ? node.items : []) {
      if (!isScalar(key)) return fail(key ?? node, 'A key must be text. Quote text that starts with { or [.');
      const name = key.tag?.endsWith('binary')
        ? Buffer.from(String(key.source), 'base64').toString()
        : String(key.source);
      if (written.has(name)) fail(key, `The key "${name}" is given twice.`);
      written.add(name);
      if (name !== '<<' || key.type !== 'PLAIN') entries.set(name, visit(value));
      else {
        for (const merged of [visit(value)].flat()) {
          if (!(merged instanceof Map)) return fail(key, 'Only maps can be merged with <<.');
          for (const [inner, tree] of merged) if (!entries.has(inner)) entries.set(inner, tree);
        }
      }
    }
    return entries.size > 0 ? entries : [];
  }

  return visit(root);
}

function scalar(node: Scalar): Tree {
  const source = String(node.source);
  if (node.tag?.endsWith('binary')) {
    const bytes = Buffer.from(source, 'base64');
    return isUtf8(bytes) ? bytes.toString() : new Verbatim(`!!binary ${source}`, Number.NaN);
  }
  if (node.srcToken?.type === 'block-scalar' && node.type === 'BLOCK_LITERAL') return literal(node.srcToken);
  return node.type === 'PLAIN' && !node.tag ? readPlainScalar(source) : safeText(source);
}

/**
 * Reads a literal block as Drupal meant it. Drupal and the YAML standard disagree on lines that have only spaces, and
 * on a block that ends the file.
 */
function literal({ props: [header], source, indent }: CST.BlockScalar): string {
  const style = (header as CST.SourceToken).source;
  const lines = source.split('\n');

  const stated = /\d/.exec(style);
  const width = stated
    ? indent + Number(stated[0])
    : (lines.find((line) => /[^ ]/.test(line))?.search(/[^ ]/) ?? indent + 2);
  const text = lines.map((line) => line.slice(width)).join('\n');
  if (style.includes('+')) return text;
  let end = text.length;
  while (text[end - 1] === '\n') end--;
  return text.slice(0, style.includes('-') ? end : end + 1);
}

/** Where the value at `path` starts, or the nearest one above it that exists. */
function offsetOf(node: unknown, [step, ...rest]: Path, nearest = 0): number {
  if (isSeq(node)) {
    const item = node.items[Number(step)];
    return isNode(item) ? offsetOf(item, rest, item.range?.[0]) : nearest;
  }
  const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.source === String(step)) : undefined;
  return pair ? offsetOf(pair.value, rest, (pair.key as Scalar).range?.[0]) : nearest;
}
