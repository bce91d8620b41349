import type { Scope } from '../../catalog/scope.ts';
import type { Settings } from '../../catalog/settings.ts';
import type { Situation } from '../situation/situation.ts';

/** What a rule may read of a snapshot: its own scope, the settings, and the values that items have in that scope. */
export interface ScopeInUse {
  readonly scope: Scope;
  readonly settings: Settings;
  readonly include: { values(): string[] };
  readonly exclude: { values(): string[] };
}

/** What is particular to one scope. The pipeline knows scopes only through this and their capabilities. */
export interface ScopeRule {
  /** For a filter: the normalized values that match this situation, or undefined if it cannot be known. */
  read(situation: Situation, scope: ScopeInUse): readonly string[] | undefined;
  /** The one spelling of a value. */
  normalize?(value: string): string;
  /** The item values that a subscribed value finds, if more than itself. */
  finds?(value: string, scope: ScopeInUse): readonly string[];
  /** What a value is called when it is given by UUID, if not the UUID alone. */
  nameByUuid?(value: string, uuid: string): string;
  /** It says who may have an item, so the items that it turns away are hidden from a select key. */
  restrictsAccess?: true;

  /** A value for people, unless the catalog has a label for it. */
  label?(value: string, scope: Scope): string | undefined;
  /** Completes "Matches …". */
  subject(scope: Scope): string;
  /** Completes "this request …". */
  describe(situation: Situation, scope: Scope, label: (value: string) => string): string;
}
