import type { LintRule } from './finding.ts';
import { forAgent, plainWarnings } from './plain-warnings.ts';

export const mustHavesOverBudget: LintRule = {
  code: 'MUST_HAVES_OVER_BUDGET',
  severity: 'ERROR',
  description: "An agent's must-have items do not fit its limits.",
  *find(snapshot) {
    for (const { agent, warning } of plainWarnings(snapshot, 'MUST_HAVE_CUT')) {
      yield {
        agent,
        message: forAgent(agent) + warning.message,
        fix: "Raise the agent's limits, shorten the items, or let some of them be ranked.",
      };
    }
  },
};
