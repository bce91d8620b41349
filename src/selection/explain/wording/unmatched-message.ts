import { inclusionModeOf } from '../../../catalog/item.ts';
import { allOf, anyOf } from '../../../common/lists.ts';
import { own } from '../../../common/records.ts';
import type { VerdictFacts } from '../verdict-facts.ts';
import { filtersSaying, subjectsOf } from './filter-message.ts';
import { MODE_LABELS, valueLabels } from './labels.ts';

/** The part of a request without which a built-in filter has nothing to compare. */
const REQUEST_FIELDS: Readonly<Record<string, string>> = {
  site_section: 'the path',
  entity_type: 'the entity',
  entity_item: 'the entity',
  taxonomy: "the entity's terms",
};

/** Names the smallest change that would bring in an admitted item which no bucket wanted. */
export function wordUnmatched(verdict: VerdictFacts): string {
  const { decision, entry } = verdict;
  const { agent, given, limits } = decision.request;
  const asker = agent ? 'this agent' : 'this request';

  const situational = filtersSaying('MATCH', verdict).filter(({ indexed }) => indexed.scope.situational);
  if (situational.length > 0) {
    const user = given.mode ? 'this request' : asker;
    return `Matches ${subjectsOf(situational)}, which counts in Relevant mode; ${user} uses ${MODE_LABELS[limits.mode]}.`;
  }

  const scopes = [...decision.snapshot.scopes.values()].filter(({ scope }) => own(entry.include, scope.id));
  const labelsIn = (wanted: typeof scopes): string =>
    anyOf(wanted.flatMap((indexed) => valueLabels(indexed, entry.include[indexed.scope.id] ?? [])));
  const ranked = inclusionModeOf(entry.item) === 'RANKED';
  const unknown = decision.admission.filters
    .filter(({ indexed, values }) => !values && indexed.scope.enabled && scopes.includes(indexed))
    .map(({ indexed }) => indexed)
    .filter(({ scope }) => scope.situational || (scope.guarantees && !ranked));
  const subscribable = scopes.filter(({ scope }) => scope.enabled && scope.subscribable);
  const disabled = scopes.filter(({ scope }) => !scope.enabled);

  if (unknown.length > 0 && (subscribable.length === 0 || !ranked)) {
    const fields = allOf(unknown.map(({ scope }) => own(REQUEST_FIELDS, scope.id) ?? `the attribute ${scope.id}`));
    const mode = ranked && limits.mode === 'MINIMAL' ? ' and use Relevant mode' : '';
    return `Meant for ${labelsIn(unknown)}, but this request does not say; for a match to count, give ${fields}${mode}.`;
  }
  const guaranteeing = filtersSaying('MATCH', verdict);
  if (ranked && guaranteeing.length > 0 && subscribable.length === 0) {
    return `Matches ${subjectsOf(guaranteeing)}, which brings in no ranked item; make it guaranteed when relevant.`;
  }
  if (subscribable.length > 0) {
    return `Matches no subscription of ${asker}; subscribing to ${labelsIn(subscribable)} would bring it in, as would Broad mode.`;
  }
  if (disabled.length > 0) {
    return `Its values in ${anyOf(disabled.map(({ scope }) => scope.label))} do not count while that scope is disabled.`;
  }
  return 'Nothing brings it in: give it a use case or tag that the agent subscribes to, always include it, or use Broad mode.';
}
