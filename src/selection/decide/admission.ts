import type { Reason } from '../reasons.ts';
import type { ResolvedRequest } from '../request/request.ts';
import { difference, type ItemSet, union } from '../snapshot/item-set.ts';
import type { Snapshot } from '../snapshot/snapshot.ts';
import { Filter } from './filter.ts';

/**
 * A reason, and the items that it keeps out. If several exclusions in a list have an item, the first gives its reason.
 */
export type Exclusion = readonly [Reason, ItemSet];

/** Admission decides which items a request may get at all, before any bucket takes them. */
export class Admission {
  readonly filters: readonly Filter[];
  /** Whether the request has none of the roles in `settings.viewRoles`, and so may get no item. */
  readonly shutOut: boolean;
  readonly unpublished: ItemSet;
  readonly inaccessible: ItemSet;
  readonly scopeUnknown: ItemSet;
  readonly exclusions: readonly Exclusion[];
  /** Every item that is out, for whatever reason. */
  readonly out: ItemSet;

  constructor(snapshot: Snapshot, { situation, alwaysInclude, neverInclude }: ResolvedRequest) {
    const { language, roles } = situation;
    const unlessAlwaysIncluded = (set: ItemSet): ItemSet => difference(set, alwaysInclude);
    const filters: Filter[] = [];
    for (const indexed of snapshot.scopes.values())
      if (indexed.scope.filter) filters.push(new Filter(indexed, situation));

    this.filters = filters;
    this.shutOut = snapshot.catalog.settings.viewRoles?.some((role) => roles.includes(role)) === false;
    this.unpublished = difference(snapshot.traits.get('unpublished'), snapshot.translations.PUBLISHED.get(language));
    this.inaccessible = this.shutOut
      ? snapshot.all
      : difference(snapshot.viewRoles.any, snapshot.viewRoles.anyOf(roles));
    this.scopeUnknown = unlessAlwaysIncluded(snapshot.traits.get('scopeUnknown'));
    this.exclusions = [
      ['UNPUBLISHED', this.unpublished],
      ['NO_ACCESS', this.inaccessible],
      ['NEVER_INCLUDE', neverInclude],
      ['SCOPE_UNKNOWN', this.scopeUnknown],
      ['FILTER_VETO', unlessAlwaysIncluded(union(filters.map((filter) => filter.veto)))],
      ['FILTER_MISMATCH', unlessAlwaysIncluded(union(filters.map((filter) => filter.noMatch)))],
    ];
    // The filters turn most items away, so they are asked first.
    this.out = union(this.exclusions.map(([, items]) => items).reverse());
  }

  admitted(set: ItemSet): ItemSet {
    return difference(set, this.out);
  }
}
