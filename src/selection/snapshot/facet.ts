import { type ItemSet, NONE, union } from './item-set.ts';
import type { Order } from './order.ts';
import { ANY, type SlotsByValue } from './postings.ts';

/**
 * One indexed property of items, such as their view roles: for each value, the set of items that have it. An edit can
 * move every rank, so each snapshot builds a set anew when it first needs it.
 */
export class Facet<Value extends string = string> {
  readonly #sets = new Map<readonly number[], ItemSet>();
  #any: ItemSet | undefined;

  constructor(
    private readonly order: Order,
    private readonly postings: SlotsByValue = new Map(),
  ) {}

  /** The items that have any value here. */
  get any(): ItemSet {
    this.#any ??= this.order.setOfSlots(this.postings.get(ANY) ?? []);
    return this.#any;
  }

  get(value: Value): ItemSet {
    const slots = this.postings.get(value);
    if (!slots) return NONE;
    let set = this.#sets.get(slots);
    if (!set) {
      set = this.order.setOfSlots(slots);
      this.#sets.set(slots, set);
    }
    return set;
  }

  anyOf(values: readonly Value[]): ItemSet {
    if (this.postings.size === 0) return NONE;
    return values.length === 1 ? this.get(values[0] as Value) : union(values.map((value) => this.get(value)));
  }

  /** The values that at least one item has. */
  values(): Value[] {
    return [...this.postings.keys()].filter((value): value is Value => value !== ANY);
  }
}
