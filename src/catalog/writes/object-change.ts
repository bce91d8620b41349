export const SUBJECT_KINDS = ['item', 'agent', 'scope', 'check', 'settings', 'key'] as const;
export type SubjectKind = (typeof SUBJECT_KINDS)[number];

/** One object before and after a commit. Undefined means that it did not exist. */
export interface ObjectChange {
  readonly kind: SubjectKind;
  /** An item's UUID, or another object's id. Empty for the settings. */
  readonly id: string;
  readonly before: object | undefined;
  readonly after: object | undefined;
}
