import { agentsWarned } from './agents-warned.ts';
import type { LintRule } from './finding.ts';

export const tooManyGlobals: LintRule = {
  code: 'TOO_MANY_GLOBALS',
  severity: 'ERROR',
  description: 'An agent has more Global items than its limit lets in.',
  find: agentsWarned(
    'GLOBAL_LIMIT',
    'Raise the Global limit (maxGlobalItems), or give some of them a use case in place of Global.',
  ),
};
