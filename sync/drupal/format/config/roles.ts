import { name } from '../../../../src/catalog/primitives.ts';
import type { YamlNode } from '../yaml/node.ts';
import { asList, asMap, type Tree } from '../yaml/tree.ts';
import { ROLE, under } from './names.ts';
import type { Action } from './recipes.ts';

const VIEW_PERMISSIONS = ['access published ai context', 'view ai context items', 'administer ai context'];

/** Every site has these two, whatever files it has. */
const BUILT_IN_ROLES = ['anonymous', 'authenticated'];

interface Role {
  isAdmin: boolean;
  permissions: readonly Tree[];
}

/** The site's roles, by id. */
export type Roles = ReadonlyMap<string, Role>;

const NEW_ROLE: Role = { isAdmin: false, permissions: [] };

/** Whether a permission to view context is anywhere in a tree. */
export const namesViewPermission = (tree: Tree | undefined): boolean =>
  typeof tree === 'string' ? VIEW_PERMISSIONS.includes(tree) : asList(tree).some(namesViewPermission);

export const readRoles = (config: ReadonlyMap<string, YamlNode>): Roles =>
  new Map(
    under(config, ROLE).map(([id, role]) => [
      role.check(name, id),
      {
        isAdmin: role.get('is_admin').optional()?.flag() ?? false,
        permissions: role
          .get('permissions')
          .list()
          .map((permission) => permission.text()),
      },
    ]),
  );

/** Stands for whichever permission let a role view context when the site's roles were last read. */
const KNOWN_TO_VIEW = '(any view permission)';

/** Roles of which only this is known, that they may view context. */
export const viewingRoles = (ids: readonly string[]): Roles =>
  new Map(ids.map((id) => [id, { isAdmin: false, permissions: [KNOWN_TO_VIEW] }]));

export const viewRolesOf = (roles: Roles): string[] =>
  [...roles]
    .filter(
      ([, { isAdmin, permissions }]) =>
        isAdmin || permissions.includes(KNOWN_TO_VIEW) || permissions.some(namesViewPermission),
    )
    .map(([id]) => id)
    .sort();

/** Gives the roles after a recipe's action on some of them, or undefined if Scopewise does not know the action. */
export function afterRoleAction(roles: Roles, action: Action): Roles | undefined {
  const { target, argument } = action;
  const expression = target.slice(ROLE.length);
  const pattern = new RegExp(`^${expression.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.+')}$`);
  const ids = expression.includes('*')
    ? [...BUILT_IN_ROLES, ...roles.keys()].filter((id) => pattern.test(id))
    : [argument.check(name, expression)];
  const next = new Map(roles);
  for (const id of ids) {
    if (action.name === 'cloneAs') {
      const copy = argument.isCollection ? argument.get('id') : argument;
      if (!next.has(copy.text(name))) next.set(copy.text(name), roles.get(id) ?? NEW_ROLE);
      continue;
    }
    const role = changed(roles.get(id), action);
    if (!role) return undefined;
    next.set(id, role);
  }
  return next;
}

function changed(before: Role | undefined, { name: action, argument }: Action): Role | undefined {
  const role = before ?? NEW_ROLE;
  const given = argument.isCollection ? asList(argument.tree) : [argument.tree ?? null];
  // An action may be given by its whole id, as in "entity_create:createIfNotExists".
  switch (action.split(':').at(-1)) {
    case 'grantPermission':
    case 'grantPermissions':
      return { ...role, permissions: [...role.permissions, ...given] };
    case 'revokePermission':
    case 'revokePermissions': {
      const revoked = namesViewPermission(given) ? [...given, KNOWN_TO_VIEW] : given;
      return { ...role, permissions: role.permissions.filter((permission) => !revoked.includes(permission)) };
    }
    case 'create':
    case 'createIfNotExists':
    case 'ensure_exists':
      return before ?? [...asMap(argument.tree)].reduce(withProperty, role);
    case 'setProperties':
    case 'simpleConfigUpdate':
    case 'simple_config_update':
      return [...asMap(argument.tree)].reduce(withProperty, role);
    case 'set':
      return withProperty(role, given);
    case 'setMultiple':
      return given.map(asList).reduce(withProperty, role);
    default:
      return undefined;
  }
}

function withProperty(role: Role, [property, value]: readonly Tree[]): Role {
  if (property === 'is_admin') return { ...role, isAdmin: value === true || value === 1 || value === '1' };
  return property === 'permissions' ? { ...role, permissions: asList(value) } : role;
}
