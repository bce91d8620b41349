import type { ScopeValues } from '../../../src/catalog/primitives.ts';
import type { Settings } from '../../../src/catalog/settings.ts';
import type { Difference } from '../../../src/common/field-paths.ts';
import type { Conflict, Subject } from '../../merge/conflict.ts';
import type { DrupalAgent } from '../format/config/agents.ts';
import type { DrupalScope } from '../format/config/scopes.ts';
import type { DrupalItem } from '../format/content/read-item.ts';
import type { Release } from '../releases.ts';
import type { SentPush } from '../write/push/sent-push.ts';

/** Where something was last read, and its hash then. */
export interface Whereabouts {
  path: string | null;
  fileHash: string | null;
  liveHash: string | null;
}

/** What ties an item to Drupal. It is small, so that every item's can be loaded for each sync. */
export interface ItemLink extends Whereabouts {
  uuid: string;
  drupalId: string | null;
  folder: string | null;
  /** Drupal has deleted it. */
  gone: boolean;
  /** It was made here, so a site that never had it has not deleted it. */
  bornHere: boolean;
}

export const EMPTY_LINK: Omit<ItemLink, 'uuid'> = {
  drupalId: null,
  folder: null,
  path: null,
  fileHash: null,
  liveHash: null,
  gone: false,
  bornHere: false,
};

/** Whether a live site that lacks the item has deleted it. */
export const wasOnSite = ({ gone, bornHere, drupalId }: ItemLink): boolean => !gone && (!bornHere || drupalId !== null);

export interface ItemMemory extends ItemLink {
  /** Its fields as Drupal last had them. */
  base: DrupalItem;
  layout: string | null;
}

export interface ConfigMemory extends Whereabouts {
  name: string;
  document: string;
}

/** The bases of everything but items, and what is known of the site as a whole. */
export interface SiteMemory {
  release: Release | null;
  /** Settings show the release; items only hint at it. */
  releaseIsSure: boolean;
  settings: Partial<Settings>;
  scopes: [string, DrupalScope][];
  agents: [string, DrupalAgent][];
  /** References that cannot be resolved again from the links alone, with the UUIDs that they stand for. */
  bindings: [string, string][];
  defaultScope: ScopeValues;
  sideFileHashes: string[];
  /** A push that has had no answer. */
  sentPush?: SentPush;
}

/** A file that an export left different from what was last read. */
export interface ExportedFile {
  path: string;
  hash: string;
  /** The item, if it is an item's file. */
  uuid: string | null;
  /** How it differs from the bases. */
  edits: (Subject & Difference)[];
}

/** What is remembered of Drupal between one sync and the next. */
export interface Memory {
  site: SiteMemory;
  config: ReadonlyMap<string, ConfigMemory>;
  links: ReadonlyMap<string, ItemLink>;
  /** Only the items that the work at hand needs. */
  items: ReadonlyMap<string, ItemMemory>;
  conflicts: readonly Conflict[];
  /** By path, in the folder at hand. */
  exported: ReadonlyMap<string, ExportedFile>;
}

/** What to remember after a merge. Whatever has not changed is left out. */
export interface MemoryUpdate {
  site?: SiteMemory;
  config: ConfigMemory[];
  /** The names of config objects that the site no longer has. */
  goneConfig: string[];
  items: ItemMemory[];
  conflicts?: Conflict[];
  /** Exported files that have since been changed and read. */
  superseded: string[];
}

export const EMPTY_MEMORY: Memory = {
  site: {
    release: null,
    releaseIsSure: false,
    settings: {},
    scopes: [],
    agents: [],
    bindings: [],
    defaultScope: {},
    sideFileHashes: [],
  },
  config: new Map(),
  links: new Map(),
  items: new Map(),
  conflicts: [],
  exported: new Map(),
};
