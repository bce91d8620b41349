import { defineScope, type Scope, type Section } from '../../../../src/catalog/scope.ts';
import { same } from '../../../../src/common/field-paths.ts';
import { own } from '../../../../src/common/records.ts';
import { writeKeys } from '../../format/config/keys.ts';
import { readScopeSettings, readSection, SCOPE_KEYS, sectionId } from '../../format/config/scopes.ts';
import { editList } from '../../format/yaml/edit.ts';
import { nodeOf, type YamlNode } from '../../format/yaml/node.ts';
import { asMap, mapOf, setInOrder, type Tree, type TreeMap } from '../../format/yaml/tree.ts';
import { safeText } from '../../format/yaml/write.ts';
import type { Target } from '../target.ts';

export function writeScope(scope: Scope, stored: YamlNode | undefined, { can }: Target): TreeMap {
  const old = stored ?? nodeOf([], scope.id);
  const document = asMap(old.tree);
  const had = { ...defineScope(scope.id), ...(!stored && { enabled: undefined }), ...readScopeSettings(scope.id, old) };
  const weight = can.scopeWeights || old.has('scoring_weight') ? SCOPE_KEYS.weight : undefined;
  writeKeys<Pick<Scope, 'enabled' | 'weight'>>({ ...SCOPE_KEYS, weight }, document, scope, had);
  if (scope.id === 'site_section' && (!stored || !same(scope.sections, had.sections)))
    document.set('sections', writeSections(scope.sections, old.get('sections')));
  return document;
}

function writeSections(sections: Scope['sections'], old: YamlNode): Tree {
  const rows = new Map(old.entries().map(([key, row]) => [sectionId(key, row), { key, row }]));
  const written = [...new Set([...rows.keys(), ...Object.keys(sections)])].flatMap((id): [string, Tree][] => {
    const section = own(sections, id);
    const { key, row } = rows.get(id) ?? { key: id, row: nodeOf(mapOf({ id: safeText(id), patterns: [] }), id) };
    return section ? [[key, writeSection(section, row)]] : [];
  });
  return old.tree instanceof Map ? new Map(written) : written.map(([, row]) => row);
}

function writeSection({ label, patterns }: Section, old: YamlNode): Tree {
  const row = asMap(old.tree);
  const had = readSection(old);
  const given = old.get('patterns');
  if (label !== had.label)
    setInOrder(row, 'label', label === undefined ? undefined : safeText(label), ['label', 'patterns']);
  if (same(patterns, had.patterns)) return row;
  return row.set(
    'patterns',
    given.isSet && !given.isCollection
      ? safeText(patterns.join('\n'))
      : editList(given, patterns, (at) => at.text().trim(), safeText),
  );
}
