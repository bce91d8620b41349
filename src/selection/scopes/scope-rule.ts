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

/**
 * The behaviour that is particular to one scope. The pipeline knows a scope only through its rule and its capabilities.
 */
export interface ScopeRule {
  /** For a filter: the normalized values that match this situation. It gives undefined if the request does not say. */
  read(situation: Situation, scope: ScopeInUse): readonly string[] | undefined;
  /** Gives all spellings of one value the same form, as `en_GB` and `en-gb`. */
  normalize?(value: string): string;
  /**
   * The item values that a subscription to `value` matches, as `node:_all` matches every bundle. By default only
   * `value` does.
   */
  finds?(value: string, scope: ScopeInUse): readonly string[];
  /** How a request names this value by its UUID, such as `node:<uuid>`. By default it gives the UUID alone. */
  nameByUuid?(value: string, uuid: string): string;
  /** Set if the scope says who may have an item. The items that it turns away are then hidden from a select key. */
  restrictsAccess?: true;

  /** A value's name for people. A label in the catalog takes precedence. */
  label?(value: string, scope: Scope): string | undefined;
  /** Completes "Matches …". */
  subject(scope: Scope): string;
  /** Completes "this request …". */
  describe(situation: Situation, scope: Scope, label: (value: string) => string): string;
}
