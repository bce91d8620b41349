import { languageName } from '../../common/language-name.ts';
import { type LintRule, named } from './finding.ts';

export const oversizedItem: LintRule = {
  code: 'OVERSIZED_ITEM',
  severity: 'WARNING',
  description: 'An item is larger than any budget, so it is never delivered whole.',
  *find(snapshot) {
    const { agents, settings } = snapshot.catalog;
    const budgets = Array.from(agents.values(), (agent) => agent.maxTokens ?? settings.maxTokens);
    const largest = budgets.length > 0 ? Math.max(...budgets) : settings.maxTokens;
    for (const entry of snapshot.order.entries()) {
      const block = entry.blocks.find(
        ({ translation, counts }) => translation.status === 'PUBLISHED' && counts.whole > largest,
      );
      if (!block) continue;
      yield {
        entry,
        about: [block.language],
        message: `${named(entry)} needs ${block.counts.whole} tokens in ${languageName(block.language)}; the largest budget is ${largest}.`,
        fix: 'Shorten it, split it into a parent with conditional children, or raise the budget (maxTokens).',
      };
    }
  },
};
