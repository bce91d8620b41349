import { attribute } from './attribute.ts';
import { entityItem } from './entity-item.ts';
import { entityType } from './entity-type.ts';
import { language } from './language.ts';
import { role } from './role.ts';
import type { ScopeRule } from './scope-rule.ts';
import { siteSection } from './site-section.ts';
import { taxonomy } from './taxonomy.ts';
import { lowerCaseUuid } from './uuid.ts';

const RULES: ReadonlyMap<string, ScopeRule> = new Map([
  ['language', language],
  ['site_section', siteSection],
  ['entity_type', entityType],
  ['taxonomy', taxonomy],
  ['entity_item', entityItem],
  ['role', role],
]);

export const ruleOf = (scope: string): ScopeRule => RULES.get(scope) ?? attribute;

export const normalizeValue = (scope: string, value: string): string =>
  (ruleOf(scope).normalize ?? lowerCaseUuid)(value);
