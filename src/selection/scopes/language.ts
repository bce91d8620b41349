import { normalizeLanguage } from '../../catalog/primitives.ts';
import { languageName } from '../../common/language-name.ts';
import type { LanguageSource } from '../situation/situation.ts';
import type { ScopeRule } from './scope-rule.ts';

const SOURCES: Record<LanguageSource, string> = {
  request: 'as it asks',
  path: 'from the path',
  host: 'from the host name',
  default: 'the default language',
};

export const language: ScopeRule = {
  read: (situation) => [situation.language],
  normalize: normalizeLanguage,
  label: languageName,
  subject: () => 'this language',
  describe: (situation, _scope, label) => `is in ${label(situation.language)} (${SOURCES[situation.languageSource]})`,
};
