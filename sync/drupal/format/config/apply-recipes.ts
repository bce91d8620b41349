import { posix } from 'node:path';
import type { Notice } from '../../../../src/catalog/writes/import-report.ts';
import { same } from '../../../../src/common/field-paths.ts';
import { notice, noticeAbout, quote } from '../../../notices.ts';
import { YamlNode } from '../yaml/node.ts';
import { asMap } from '../yaml/tree.ts';
import type { SiteConfig } from './config-object.ts';
import {
  AGENTS,
  CONSUMERS,
  isKept,
  LANGUAGE,
  MAPPINGS,
  NEGOTIATION,
  ROLE,
  SCOPE_SETTINGS,
  SETTINGS,
  SITE,
} from './names.ts';
import { inputsIn } from './recipe-inputs.ts';
import { type Action, allActionsOf, DEFAULT_SCOPE_ACTION, isOnModule, updateConfig } from './recipes.ts';
import { afterRoleAction, namesViewPermission, type Roles, readRoles, viewingRoles, viewRolesOf } from './roles.ts';

const APPLY_IN_DRUPAL = 'Apply the recipe in Drupal, then import its config export or sync through Drush.';
const IMPORT_ALONE = "To import the recipe's version, import the recipe's folder alone.";

/** A site's config objects, and what its recipes' actions make of them. */
export class AppliedRecipes {
  /** The rows of each `aiContextAgentsUpdate`. */
  readonly agentUpdates: YamlNode[] = [];
  readonly notices: Notice[] = [];
  roles: Roles;
  /** Whether the files say who may view context. A recipe that grants only other permissions does not. */
  decidesViewRoles: boolean;
  /** Whether the roles are all of a site's. Otherwise they are a recipe's, and add to those that the site was known to have. */
  readonly showsSiteRoles: boolean;
  private readonly usedInputs = new Set<string>();
  private readonly hasExportedRoles: boolean;

  /** The actions change `documents`. `remembered` gives an object from an earlier import, for an action to build on. */
  constructor(
    private readonly site: SiteConfig,
    readonly documents: Map<string, YamlNode>,
    private readonly remembered: (name: string) => YamlNode | undefined,
    siteViewRoles: readonly string[] = [],
  ) {
    this.roles = readRoles(documents);
    this.decidesViewRoles = this.roles.size > 0;
    this.hasExportedRoles = [...this.roles.keys()].some((id) => this.isExported(ROLE + id));
    this.showsSiteRoles =
      this.hasExportedRoles || [...this.roles.keys()].some((id) => !site.config.get(ROLE + id)?.path);
    if (!this.showsSiteRoles) this.roles = new Map([...viewingRoles(siteViewRoles), ...this.roles]);
    for (const action of allActionsOf(site.recipes)) {
      if (isOnModule(action)) this.applyToModule(action);
      else if (action.target.startsWith(ROLE)) this.applyToRoles(action);
      else if (changesPageReading(action) && !this.isExported(action.target))
        this.skip(action, 'it is not known here', APPLY_IN_DRUPAL);
    }
    this.notices.push(
      ...noticeAbout(
        [...this.usedInputs],
        'RECIPE_INPUT_DEFAULT',
        'These inputs of recipes were given their default values',
        'If the site was given other values, import its config export or sync through Drush.',
      ),
    );
  }

  private applyToModule(action: Action): void {
    const { name, target, argument } = action;
    const isUpdate = /^simple_?config_?update$/i.test(name) && isKept(target);
    const isAgentUpdate = name === 'aiContextAgentsUpdate' && target === AGENTS;
    if (name === DEFAULT_SCOPE_ACTION && target.startsWith(SCOPE_SETTINGS)) this.filled(action);
    else if (!isUpdate && !isAgentUpdate) this.skip(action, 'it is not known here', APPLY_IN_DRUPAL);
    else if (this.site.config.get(target)?.isOurs) return;
    else if (this.isExported(target) || (isAgentUpdate && this.isExported(CONSUMERS)))
      this.skip(action, "the site's config export has that object, and shows it as it is now", IMPORT_ALONE);
    else if (isAgentUpdate)
      this.agentUpdates.push(Array.isArray(argument.tree) ? this.filled(action) : this.filled(action).get('agents'));
    else {
      const update = this.filled(target === SETTINGS ? this.withoutUnknownKeys(action) : action);
      if (update.entries().length > 0)
        this.documents.set(target, updateConfig(this.documents.get(target) ?? this.remembered(target), update));
    }
  }

  private applyToRoles(action: Action): void {
    const concernsViewing = namesViewPermission(action.argument.tree);
    const [unknown] = unknownInputs(action, [action.target, action.argument.tree ?? null]);
    const after =
      unknown !== undefined && action.target.includes('${') ? undefined : afterRoleAction(this.roles, action);
    const changesViewing = after ? !same(viewRolesOf(after), viewRolesOf(this.roles)) : concernsViewing;
    if (this.hasExportedRoles) {
      if (changesViewing) this.skip(action, "the site's config export shows its roles as they are now", IMPORT_ALONE);
      return;
    }
    // Even a grant that cannot be applied shows that viewing context needs a permission.
    this.decidesViewRoles ||= concernsViewing;
    this.roles = after ?? this.roles;
    if (changesViewing) this.noteInputs(action);
    if (unknown !== undefined && (after || concernsViewing))
      this.skip(action, noValueOf(unknown), APPLY_IN_DRUPAL, after && 'in full');
    else if (!after && concernsViewing) this.skip(action, 'it is not known here', APPLY_IN_DRUPAL);
  }

  /**
   * Leaves out the settings whose value depends on an unknown input, so that they stay as they are. The same is not
   * safe for an agent's or a scope's config, since the unknown value may be a restriction.
   */
  private withoutUnknownKeys(action: Action): Action {
    const { argument } = action;
    const known = asMap(argument.tree);
    for (const [key, { tree }] of argument.entries()) {
      const [unknown] = unknownInputs(action, tree);
      if (unknown === undefined) continue;
      known.delete(key);
      this.skip(action, noValueOf(unknown), APPLY_IN_DRUPAL, `for ${key}`);
    }
    return { ...action, argument: new YamlNode(known, argument.errorAt, argument.path) };
  }

  /** Gives the action's argument, or fails if it depends on an input whose value is unknown. */
  private filled(action: Action): YamlNode {
    const [unknown] = unknownInputs(action, action.argument.tree);
    if (unknown !== undefined)
      action.argument.fail(`This cannot be applied: ${noValueOf(unknown)}. ${APPLY_IN_DRUPAL}`);
    this.noteInputs(action);
    return action.argument;
  }

  private noteInputs({ recipe, filledInputs }: Action): void {
    for (const name of filledInputs) this.usedInputs.add(`${quote(name)} of ${recipe.path}`);
  }

  private isExported(name: string): boolean {
    const path = this.site.config.get(name)?.path;
    return (
      path !== undefined && !this.site.recipes.some((recipe) => recipe.path === posix.join(path, '../../recipe.yml'))
    );
  }

  private skip({ recipe, name, target }: Action, why: string, fix: string, extent?: string): void {
    const outcome = extent ? `was not applied ${extent}` : 'was not applied';
    this.notices.push(
      notice('ACTION_NOT_APPLIED', `${recipe.path}: the action ${name} on ${target} ${outcome}: ${why}.`, fix),
    );
  }
}

const unknownInputs = ({ recipe: { inputs } }: Action, tree: YamlNode['tree']): string[] =>
  inputsIn(tree, inputs).filter((name) => inputs.get(name) === undefined);

const noValueOf = (input: string): string => `the files do not show the value of the input ${quote(input)}`;

/** Whether an action changes the languages, their prefixes or the front page. */
const changesPageReading = ({ target, argument }: Action): boolean =>
  target === SITE
    ? ['page', 'page.front', 'default_langcode'].some((key) => argument.has(key))
    : target.startsWith(LANGUAGE) || target === NEGOTIATION || target === MAPPINGS;
