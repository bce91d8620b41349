import { type FieldPath, withListChange } from '../../src/common/field-paths.ts';

export interface Ruling {
  value: unknown;
  /** Whether the rest of Drupal's change is still in conflict. */
  disputed?: boolean;
}

type Rule = (base: unknown, drupal: unknown, local: unknown) => Ruling | undefined;

const listOr = (value: unknown): string[] => (Array.isArray(value) ? value : []);

const unpublishing: Rule = (_base, drupal) => (drupal === 'PUBLISHED' ? undefined : { value: drupal });

const newNeverIncludes: Rule = (base, drupal, local) => {
  const [before, theirs, ours] = [new Set(listOr(base)), new Set(listOr(drupal)), listOr(local)];
  return {
    value: [...new Set([...ours, ...[...theirs].filter((item) => !before.has(item))])],
    disputed: ours.some((item) => before.has(item) && !theirs.has(item)),
  };
};

const admits = (roles: readonly string[], role: string): boolean =>
  roles.includes(role) || (role !== 'anonymous' && roles.includes('authenticated'));

/** The roles that both sides let in. Anything but a list lets in everyone. */
function narrowerRoles(base: unknown, drupal: unknown, local: unknown): { value: string[] } | undefined {
  if (!Array.isArray(drupal) || (Array.isArray(base) && base.every((role) => admits(drupal, role)))) return undefined;
  if (!Array.isArray(local)) return { value: drupal };
  return {
    value: [...new Set<string>([...local, ...drupal])].filter((role) => admits(local, role) && admits(drupal, role)),
  };
}

/** An item with no value in the role scope is open to all, so roles with nothing in common leave Drupal's. */
const narrowerRoleScope: Rule = (base, drupal, local) => {
  const ruling = narrowerRoles(base, drupal, local);
  return ruling?.value.length === 0 ? { value: drupal } : ruling;
};

/** No restriction, but a list on which two sides cannot disagree. */
const languages: Rule = (base, drupal, local) => ({
  value: withListChange(listOr(local), listOr(base), listOr(drupal)),
});

const RULES = new Map<string, Rule>([
  ['neverInclude', newNeverIncludes],
  ['viewRoles', narrowerRoles],
  ['scope.role', narrowerRoleScope],
  ['languages', languages],
]);

/** What becomes of a field that both sides changed, where Drupal's change is a restriction: that always takes effect. */
export const restrictionRule = (path: FieldPath): Rule | undefined =>
  path[0] === 'translations' && path[2] === 'status' ? unpublishing : RULES.get(path.join('.'));
