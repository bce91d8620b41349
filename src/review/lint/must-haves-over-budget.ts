import { agentsWarned } from './agents-warned.ts';
import type { LintRule } from './finding.ts';

export const mustHavesOverBudget: LintRule = {
  code: 'MUST_HAVES_OVER_BUDGET',
  severity: 'ERROR',
  description: "An agent's must-have items do not fit its limits.",
  find: agentsWarned('MUST_HAVE_CUT', "Raise the agent's limits, shorten the items, or let some of them be ranked."),
};
