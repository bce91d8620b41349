import { posix } from 'node:path';
import type { ScopeValues } from '../../../../src/catalog/primitives.ts';
import { groupRows, readScopeId, readScopeValue, type ScopeRow } from '../scope-values.ts';
import { nodeOf, YamlNode } from '../yaml/node.ts';
import { asMap, type Tree } from '../yaml/tree.ts';
import { isRead, SCOPE_SETTINGS } from './names.ts';
import { inputsIn, type RecipeInputs, withInputs } from './recipe-inputs.ts';

export interface Recipe {
  path: string;
  document: YamlNode;
  inputs: RecipeInputs;
}

export interface Action {
  recipe: Recipe;
  /** The config object that it acts on. */
  target: string;
  name: string;
  argument: YamlNode;
  /** The inputs whose values were filled into its target and argument. */
  filledInputs: string[];
}

export const DEFAULT_SCOPE_ACTION = 'setAiContextItemsDefaultScope';

export const isOnModule = ({ target }: Action): boolean => target.startsWith('ai_context.');

/** The actions on the module's config. */
export const actionsOf = (recipes: readonly Recipe[]): Action[] => allActionsOf(recipes).filter(isOnModule);

/** The actions on config that is read here, in the order that Drupal applies them: a recipe after those that it names. */
export function allActionsOf(recipes: readonly Recipe[]): Action[] {
  const byName = new Map(recipes.map((recipe) => [posix.basename(posix.dirname(recipe.path)), recipe]));
  const seen = new Set<Recipe>();
  const visit = (recipe: Recipe | undefined): Action[] => {
    if (!recipe || seen.has(recipe)) return [];
    seen.add(recipe);
    const earlier = recipe.document
      .get('recipes')
      .list()
      .flatMap((name) => visit(byName.get(posix.basename(name.text()))));
    const own = recipe.document
      .get('config')
      .get('actions')
      .entries()
      // A leading question mark makes an action optional.
      .map(([target, actions]) => [target.replace(/^\?/, ''), actions] as const)
      .filter(([target]) => target.startsWith('ai_context.') || isRead(target))
      .flatMap(([target, actions]) =>
        actions.entries().map(([name, argument]) => filledAction(recipe, target, name, argument)),
      );
    return [...earlier, ...own];
  };
  return recipes.flatMap(visit);
}

function filledAction(recipe: Recipe, target: string, name: string, argument: YamlNode): Action {
  const { inputs, path } = recipe;
  return {
    recipe,
    target: withInputs(nodeOf(target, path), inputs).text(),
    name,
    argument: withInputs(argument, inputs),
    filledInputs: inputsIn([target, argument.tree ?? null], inputs).filter((input) => inputs.get(input) !== undefined),
  };
}

/** The scope that recipes give to every item whose own is empty or lost. */
export function defaultScopeOf(recipes: readonly Recipe[]): ScopeValues {
  const actions = actionsOf(recipes).filter(
    ({ name, target }) => name === DEFAULT_SCOPE_ACTION && target.startsWith(SCOPE_SETTINGS),
  );
  return groupRows(
    actions.flatMap(({ target, argument }) => {
      const id = readScopeId(target.slice(SCOPE_SETTINGS.length), argument);
      const values = argument.list().flatMap((value) => (value.isCollection ? value.list() : [value]));
      return values.map((value): ScopeRow => [id, readScopeValue(id, value)]);
    }),
  );
}

/**
 * Applies a `simpleConfigUpdate`, which replaces the whole value of each key that it names. Dots in a key lead into
 * nested maps.
 */
export function updateConfig(document: YamlNode | undefined, update: YamlNode): YamlNode {
  return update.entries().reduce(
    (before: YamlNode, [dotted, value]) => {
      const keys = dotted.split('.');
      if (keys.length > 16) value.fail('This key has too many dots.');
      return new YamlNode(withKey(before.tree, keys, value.tree ?? null), (path, cause) =>
        keys.every((key, index) => key === String(path[index]))
          ? value.errorAt([...value.path, ...path.slice(keys.length)], cause)
          : before.errorAt(path, cause),
      );
    },
    document ?? new YamlNode([], (_path, cause) => update.errorAt(update.path, cause)),
  );
}

function withKey(tree: Tree | undefined, [key, ...rest]: string[], value: Tree): Tree {
  if (key === undefined) return value;
  const map = asMap(tree);
  return map.set(key, withKey(map.get(key), rest, value));
}
