import type { Target } from '../target.ts';
import { overridesOf } from './without-overrides.ts';

/**
 * The agents for which the site may not act on a new never include. An override replaces the entries of a list by their
 * place, so it can hide one that we add.
 */
export const agentsWithOverriddenNeverIncludes = (target: Target): Set<string> =>
  new Set(
    overridesOf(target)
      .filter(({ kind, path: [field = 'neverInclude'] }) => kind === 'AGENT' && field === 'neverInclude')
      .map(({ subject }) => subject),
  );
