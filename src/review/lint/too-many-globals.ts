import type { LintRule } from './finding.ts';
import { forAgent, plainWarnings } from './plain-warnings.ts';

export const tooManyGlobals: LintRule = {
  code: 'TOO_MANY_GLOBALS',
  severity: 'ERROR',
  description: 'An agent has more Global items than its limit lets in.',
  *find(snapshot) {
    for (const { agent, warning } of plainWarnings(snapshot, 'GLOBAL_LIMIT')) {
      yield {
        agent,
        message: forAgent(agent) + warning.message,
        fix: 'Raise maxGlobalItems, or give some of them a use case in place of Global.',
      };
    }
  },
};
