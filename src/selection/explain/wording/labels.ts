import type { SelectionMode } from '../../../catalog/settings.ts';
import { own } from '../../../common/records.ts';
import type { Entry } from '../../snapshot/entry.ts';
import type { IndexedScope } from '../../snapshot/indexed-scope.ts';
import { has } from '../../snapshot/item-set.ts';
import { oneLine } from '../../text.ts';
import type { Explanation } from '../explanation.ts';

export const MODE_LABELS: Record<SelectionMode, string> = { MINIMAL: 'Minimal', RELEVANT: 'Relevant', BROAD: 'Broad' };

/**
 * An item's label, or undefined if the audience may not see the item. Messages name items only through this, so none
 * can leak a label.
 */
export function itemLabel(entry: Entry, explanation: Explanation): string | undefined {
  const { decision } = explanation;
  const visible = has(explanation.visible, decision.snapshot.order.rankOf(entry));
  return visible ? oneLine(entry.blockUsed(decision.language).translation.label) : undefined;
}

export function valueLabel(indexed: IndexedScope, given: string): string {
  const value = indexed.canonical(given);
  return own(indexed.scope.values, value)?.label ?? indexed.rule.label?.(value, indexed.scope) ?? value;
}

/** In alphabetical order, so that a message does not depend on the order in which values were written. */
export const valueLabels = (indexed: IndexedScope, values: readonly string[]): string[] =>
  values.map((value) => valueLabel(indexed, value)).sort();
