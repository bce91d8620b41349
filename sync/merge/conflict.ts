import type { Catalog } from '../../src/catalog/catalog.ts';
import { originalOf } from '../../src/catalog/item.ts';
import { type FieldPath, valueAt } from '../../src/common/field-paths.ts';
import { hashOf } from '../drupal/adapter/site.ts';
import { quote } from '../notices.ts';

export const SIDES = ['DRUPAL', 'LOCAL'] as const;

export type ConflictReason = 'BOTH_CHANGED' | 'DELETED_HERE' | 'EXPORT_UNDONE' | 'LAST_VALUE_REMOVED' | 'WOULD_WIDEN';
export type Side = (typeof SIDES)[number];

/** An object that Drupal has too. */
export interface Subject {
  kind: 'ITEM' | 'AGENT' | 'SCOPE' | 'SETTINGS';
  /** An item's UUID, or an agent's or scope's id. Empty for the settings. */
  subject: string;
}

export interface Field extends Subject {
  /** Empty for the whole object. */
  path: FieldPath;
}

export const SETTINGS_SUBJECT: Subject = { kind: 'SETTINGS', subject: '' };

export const subjectKey = ({ kind, subject }: Subject): string => `${kind} ${subject}`;

/** A change of Drupal's that waits for a decision. Meanwhile the catalog keeps its own value. */
export interface Conflict extends Field {
  id: string;
  reason: ConflictReason;
  base: unknown;
  drupal: unknown;
}

/** Drupal's value is part of the id, so that nobody accepts one that they have not seen. */
export const conflictId = (conflict: Omit<Conflict, 'id'>): string =>
  Buffer.from(hashOf(JSON.stringify([subjectKey(conflict), conflict.path, conflict.drupal])), 'base64url').toString(
    'hex',
    0,
    6,
  );

/** A test of whether an object has one of these conflicts. */
export function disputes(conflicts: readonly Conflict[]): (subject: Subject) => boolean {
  const keys = new Set(conflicts.map(subjectKey));
  return (subject) => keys.has(subjectKey(subject));
}

export function localObject(catalog: Catalog, { kind, subject }: Subject): object | undefined {
  if (kind === 'SETTINGS') return catalog.settings;
  return kind === 'ITEM' ? catalog.item(subject) : catalog[kind === 'AGENT' ? 'agents' : 'scopes'].get(subject);
}

export const localValue = (catalog: Catalog, conflict: Conflict): unknown =>
  valueAt(localObject(catalog, conflict), conflict.path);

export function describeSubject(catalog: Catalog, { kind, subject }: Subject): string {
  if (kind === 'SETTINGS') return 'the settings';
  const item = kind === 'ITEM' ? catalog.item(subject) : undefined;
  return `the ${kind.toLowerCase()} ${quote(item ? originalOf(item).label : subject)}`;
}

export const describeSubjects = (catalog: Catalog, subjects: readonly Subject[]): string[] => [
  ...new Set(subjects.map((subject) => describeSubject(catalog, subject))),
];

export const describeField = (catalog: Catalog, field: Field): string =>
  `${field.path.join('.')} of ${describeSubject(catalog, field)}`;

export function describeConflict(catalog: Catalog, conflict: Conflict): string {
  const object = describeSubject(catalog, conflict);
  const field = describeField(catalog, conflict);
  return {
    BOTH_CHANGED: `Both Drupal and this catalog changed ${field}.`,
    DELETED_HERE: `Drupal changed ${object}, which was deleted here.`,
    EXPORT_UNDONE: `The file went back to its old ${field} after ours was exported to it.`,
    LAST_VALUE_REMOVED: `Drupal removed the last value from ${field}, perhaps only because it was deleted there. That would deliver the item more widely.`,
    WOULD_WIDEN:
      conflict.path[0] === 'translations'
        ? `As Drupal has it, ${object} would lose a restriction that Drupal did not set or change, so its "${conflict.path[1]}" text is kept unpublished.`
        : `Taking Drupal's ${field} would deliver an item more widely, as a side effect.`,
  }[conflict.reason];
}
