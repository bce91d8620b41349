import { DRUPAL_LIMITS } from '../../limits.ts';
import { YamlNode } from '../yaml/node.ts';
import { asList, asMap, type Tree, Verbatim } from '../yaml/tree.ts';
import type { ConfigObject } from './config-object.ts';

/** The default of each of a recipe's inputs, or undefined where the files do not show it. */
export type RecipeInputs = ReadonlyMap<string, string | undefined>;

const PLACEHOLDER = /\$\{([^${}]+)\}/g;

export function readInputs(recipe: YamlNode, config: ReadonlyMap<string, ConfigObject>): RecipeInputs {
  const defaultOf = (given: YamlNode): Tree | undefined => {
    const source = given.get('source').tree;
    // The recipe means the site's environment variables. Ours are not read, since they may have secrets.
    if (source === 'env') return given.get('fallback').tree;
    if (source !== 'config') return given.get('value').tree;
    const [name, key] = asList(given.get('config').tree);
    const object = config.get(String(name));
    if (!object) return given.get('fallback').tree;
    return String(key)
      .split('.')
      .reduce((tree, part) => asMap(tree).get(part), (object.effective ?? object.document).tree);
  };
  return new Map(
    recipe
      .get('input')
      .entries()
      .map(([name, input]) => [name, asText(defaultOf(input.get('default')))]),
  );
}

/** Turns a value into text as PHP does. */
function asText(tree: Tree | undefined): string | undefined {
  if (tree === undefined || tree instanceof Map || Array.isArray(tree)) return undefined;
  if (tree === null || typeof tree === 'boolean') return tree ? '1' : '';
  return String(tree instanceof Verbatim ? tree.value : tree);
}

/** The inputs that the texts of a tree name. Any other `${name}` is plain text to Drupal. */
export function inputsIn(tree: Tree | undefined, inputs: RecipeInputs): string[] {
  if (typeof tree !== 'string') return [...new Set(asList(tree).flatMap((inner) => inputsIn(inner, inputs)))];
  return Array.from(tree.matchAll(PLACEHOLDER), ([, name = '']) => name).filter((name) => inputs.has(name));
}

/** Fills in each input whose value is known. As in Drupal, keys stay as they are. */
export function withInputs(at: YamlNode, inputs: RecipeInputs): YamlNode {
  let added = 0;
  const filledIn = (placeholder: string, name: string): string => {
    const value = inputs.get(name) ?? placeholder;
    added += value.length;
    return added > DRUPAL_LIMITS.fileBytes
      ? at.fail('With its inputs filled in, this is larger than a file may be.')
      : value;
  };
  const fill = (tree: Tree): Tree => {
    if (tree instanceof Map) return new Map(Array.from(tree, ([key, inner]) => [key, fill(inner)]));
    if (Array.isArray(tree)) return tree.map(fill);
    return typeof tree === 'string' ? tree.replace(PLACEHOLDER, filledIn) : tree;
  };
  return at.tree === undefined ? at : new YamlNode(fill(at.tree), at.errorAt, at.path);
}
