import { z } from 'zod';
import { LIMITS } from '../../../../src/catalog/limits.ts';
import { label, name, scopeValue } from '../../../../src/catalog/primitives.ts';
import type { Scope, Section } from '../../../../src/catalog/scope.ts';
import type { SourceScope } from '../../../state/fields.ts';
import type { YamlNode } from '../yaml/node.ts';
import { type ConfigKeys, flagKey, numberKey, readKeys } from './keys.ts';

export const SCOPE_KEYS: ConfigKeys<Pick<Scope, 'enabled' | 'weight'>> = {
  enabled: flagKey('enabled'),
  // Drupal gives 0 to a scope that does not rank, and our weights start at 1.
  weight: numberKey(
    z
      .number()
      .min(0)
      .max(LIMITS.integer)
      .transform((weight) => Math.max(weight, 1)),
    'scoring_weight',
  ),
};

export function readScopeSettings(id: string, document: YamlNode): SourceScope {
  const fields = readKeys(SCOPE_KEYS, document);
  if (id !== 'site_section' || !document.has('sections')) return fields;
  const sections = new Map<string, Section>();
  for (const [key, row] of document.get('sections').entries()) {
    const section = sectionId(key, row);
    if (sections.has(section) || section === '__proto__') row.fail(`The section id "${section}" is taken.`);
    sections.set(section, readSection(row));
  }
  return { ...fields, sections: Object.fromEntries(sections) };
}

export const sectionId = (key: string, row: YamlNode): string =>
  row.get('id').optional()?.text(name) ?? row.check(name, key);

export function readSection(row: YamlNode): Section {
  const given = row.get('patterns');
  // A text area may be saved as one text, with a pattern on each line.
  const patterns = given.isCollection
    ? given.list().map((pattern) => pattern.text())
    : (given
        .optional()
        ?.text()
        .split(/[\r\n]+/) ?? []);
  return {
    ...(row.get('label').isSet && { label: row.get('label').text(label) }),
    patterns: [
      ...new Set(patterns.filter((pattern) => pattern.trim()).map((pattern) => given.check(scopeValue, pattern))),
    ],
  };
}
