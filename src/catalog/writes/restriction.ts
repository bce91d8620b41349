import type { FieldPath } from '../../common/field-paths.ts';
import type { Item } from '../item.ts';
import type { ChangeSet, Collection } from './change-set.ts';

/** A field of one of the catalog's objects. */
export interface CatalogField {
  readonly collection: Collection | 'settings';
  /** An item's UUID, or another object's id. Empty for the settings. */
  readonly id: string;
  readonly path: FieldPath;
}

/** A restriction that kept an item from some request before a write, and does not afterwards. */
export interface Lift {
  readonly item: Item;
  readonly restriction: CatalogField;
  /** The other field whose change lifts it, such as a section's patterns. Undefined if its own field changed. */
  readonly sideEffectOf?: CatalogField;
  /** It takes effect only when the item's draft is published. */
  readonly inDraft?: boolean;
}

/** Whether a write names a restriction that it lifts. The write guard refuses to lift any other. */
export type Naming = (lift: Lift) => boolean;

/** A write names a restriction by giving its field. A side effect is never named this way. */
export const byGiving =
  (isGiven: (field: CatalogField, inDraft?: boolean) => boolean): Naming =>
  ({ restriction, sideEffectOf, inDraft }) =>
    !sideEffectOf && isGiven(restriction, inDraft);

/** A change set, with what the write guard needs to know of its intent. */
export interface PlannedWrite {
  readonly changes: ChangeSet;
  /** Left out, it names no restriction. */
  readonly names?: Naming;
  /** A sentence for a refusal: how to get what was probably meant. */
  readonly remedy?: string;
  /**
   * The items that it brings back, whole or an earlier text of them, as they were restricted then. An undo adds the
   * scopes, agents and settings of that time. Left out, the store looks up the deleted items in the history.
   */
  readonly restores?: ChangeSet;
}
