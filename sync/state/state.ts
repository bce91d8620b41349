import type { Settings } from '../../src/catalog/settings.ts';
import type { Conflict } from './conflicts.ts';
import type { SourceAgent, SourceFields, SourceScope } from './fields.ts';

// A merge compares three values of each field: the source's, the catalog's, and the base. The base is the value that
// the source had when it was last read.

/** Where something was last read, and its hash then. A file and a live system each have their own hash. */
export interface LastRead {
  path: string | null;
  fileHash: string | null;
  liveHash: string | null;
}

/** Ties an item to a source. A link is small, so that every sync can load those of all items. */
export interface ItemLink extends LastRead {
  uuid: string;
  /** The id that the item has in the source, if that is known. */
  externalId: string | null;
  folder: string | null;
  /** The source has deleted the item. */
  gone: boolean;
  /** The item was made here, so a source that lacks it may never have had it. */
  bornHere: boolean;
}

export const EMPTY_LINK: Omit<ItemLink, 'uuid'> = {
  externalId: null,
  folder: null,
  path: null,
  fileHash: null,
  liveHash: null,
  gone: false,
  bornHere: false,
};

/** Whether a live source is known to have had the item. If so, and it lacks the item now, it has deleted it. */
export const wasInSource = ({ gone, bornHere, externalId }: ItemLink): boolean =>
  !gone && (!bornHere || externalId !== null);

export interface ItemState extends ItemLink {
  base: SourceFields;
  /** What the item's file held besides its fields. Only the source reads it, to write the file back. */
  layout: string | null;
}

/** The bases of the settings, scopes and agents. A source may store keys of its own beside these. */
export interface SetupState {
  settings: Partial<Settings>;
  scopes: [string, SourceScope][];
  agents: [string, SourceAgent][];
  /** The UUIDs that agents' references were resolved to, where the links alone would not resolve them again. */
  bindings: [string, string][];
}

/** What is stored of one source between syncs, but for the items' bases, which are large. */
export interface SourceState {
  setup: SetupState;
  links: ReadonlyMap<string, ItemLink>;
  conflicts: readonly Conflict[];
}

/** A state with the bases of the items that `withBases` was asked for. */
export type WithBases<State extends SourceState = SourceState> = State & { items: ReadonlyMap<string, ItemState> };

/** What to store of a source after a merge. Whatever has not changed is left out. */
export interface StateUpdate {
  setup?: SetupState;
  items?: ItemState[];
  conflicts?: Conflict[];
}

/** The state of a source that has never been read. */
export const EMPTY_STATE: WithBases = {
  setup: { settings: {}, scopes: [], agents: [], bindings: [] },
  links: new Map(),
  items: new Map(),
  conflicts: [],
};
