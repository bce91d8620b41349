import type { SelectRequest } from '../../catalog/request.ts';
import { memoize } from '../../common/memoize.ts';
import { own } from '../../common/records.ts';
import { Admission } from '../../selection/decide/admission.ts';
import { resolveRequest } from '../../selection/request/request.ts';
import type { Entry } from '../../selection/snapshot/entry.ts';
import { has } from '../../selection/snapshot/item-set.ts';
import type { Snapshot } from '../../selection/snapshot/snapshot.ts';
import { examplesOf, type ScopeExamples } from './scope-examples.ts';

/** An item that a request has to admit. */
export interface Goal {
  readonly entry: Entry;
  /** Set for an always-included item, which skips the filters. Only its view roles have to be met. */
  readonly skipsFilters?: boolean;
  /** The id of a filter scope that has to say `MATCH`. In the others `NEUTRAL` is enough. */
  readonly mustMatch?: string;
}

/** An item's include values or view roles in one scope. A fitting request should match one of them. */
export interface WantedValues {
  readonly examples: ScopeExamples;
  readonly values: readonly string[];
}

/** Long lists that contradict each other have too many combinations to try them all. */
const TRIES_AT_MOST = 2_000;

/** A part of a request, such as its entity, with the filters that read it. No filter reads two parts. */
export class RequestPart {
  /** The enabled filters, by scope id. */
  readonly filters = new Map<string, ScopeExamples>();
  /**
   * Set only for the part that holds the roles. It is apart from `filters` because view roles count even while the role
   * scope is disabled.
   */
  viewers: ScopeExamples | undefined;
  readonly #fitted = new Map<string, SelectRequest | undefined>();

  constructor(private readonly snapshot: Snapshot) {}

  /**
   * Fills in this part of a request so that it meets the goals, using the items' own values where it can. It gives
   * undefined if no values do.
   */
  fit(goals: readonly Goal[]): SelectRequest | undefined {
    const key = goals.map((goal) => this.#keyOf(goal)).join('\n');
    if (!this.#fitted.has(key)) this.#fitted.set(key, this.#search(goals));
    return this.#fitted.get(key);
  }

  wantedBy(goals: readonly Goal[]): WantedValues[] {
    const wanted = (
      examples: ScopeExamples | undefined,
      values: readonly string[] | null | undefined,
    ): WantedValues[] => (examples && values ? [{ examples, values }] : []);
    return [
      ...goals.flatMap(({ entry, skipsFilters }) => [
        ...wanted(this.viewers, entry.item.viewRoles),
        ...(skipsFilters
          ? []
          : [...this.filters].flatMap(([id, examples]) => wanted(examples, own(entry.include, id)))),
      ]),
      ...wanted(this.viewers, this.snapshot.catalog.settings.viewRoles),
    ];
  }

  /** A cache key with everything that the search depends on, so that items with the same values share one search. */
  #keyOf({ entry, skipsFilters, mustMatch }: Goal): string {
    let key = this.viewers && entry.item.viewRoles ? JSON.stringify(entry.item.viewRoles) : '';
    for (const id of skipsFilters ? [] : this.filters.keys()) {
      const [include, exclude] = [own(entry.include, id), own(entry.exclude, id)];
      if (include || exclude || id === mustMatch) key += JSON.stringify([id, include, exclude, id === mustMatch]);
    }
    return key;
  }

  #search(goals: readonly Goal[]): SelectRequest | undefined {
    const all = [...this.filters.values()];
    const hasValues = goals.some((goal) => this.#keyOf(goal) !== '');
    const plain = (hasValues && all[0]?.plain) || {};
    const lists = this.wantedBy(goals);
    let tries = 0;
    for (const start of [plain, ...all.flatMap((examples) => examples.others({}))]) {
      for (const request of proposals(start, lists)) {
        if (this.#meets(request, goals)) return request;
        if (++tries === TRIES_AT_MOST) return undefined;
      }
    }
    return undefined;
  }

  /** Whether the request admits every goal. It asks the engine, so that no rule is written twice. */
  #meets(request: SelectRequest, goals: readonly Goal[]): boolean {
    const { filters, inaccessible } = new Admission(this.snapshot, resolveRequest(this.snapshot, request));
    return goals.every(({ entry, skipsFilters, mustMatch }) => {
      const rank = this.snapshot.order.rankOf(entry);
      if (this.viewers && has(inaccessible, rank)) return false;
      return filters.every((filter) => {
        const { id } = filter.indexed.scope;
        if (skipsFilters || !this.filters.has(id)) return true;
        const result = filter.resultOf(rank);
        return result === 'MATCH' || (result === 'NEUTRAL' && id !== mustMatch);
      });
    });
  }
}

/**
 * Every request that takes one value from each list. Taking no value from a list is tried last, since a request that
 * leaves a scope unknown passes its filter too.
 */
export function* proposals(
  request: SelectRequest,
  [wanted, ...rest]: readonly WantedValues[],
): Generator<SelectRequest, void> {
  if (!wanted) return yield request;
  for (const value of wanted.values)
    for (const matching of wanted.examples.matching(value, request)) yield* proposals(matching, rest);
  yield* proposals(request, rest);
}

export const partsOf = memoize((snapshot: Snapshot): readonly RequestPart[] => {
  const parts = new Map<string, RequestPart>();
  for (const indexed of snapshot.scopes.values()) {
    const { id, filter, enabled } = indexed.scope;
    if (!filter) continue;
    const examples = examplesOf(indexed);
    const part = parts.get(examples.part) ?? new RequestPart(snapshot);
    parts.set(examples.part, part);
    if (enabled) part.filters.set(id, examples);
    if (indexed.rule.restrictsAccess) part.viewers = examples;
  }
  return [...parts.values()];
});
