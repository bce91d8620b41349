import type { ScopeValues } from '../../../src/catalog/primitives.ts';
import type { Difference } from '../../../src/common/field-paths.ts';
import type { SourceIdentity } from '../../source.ts';
import type { FieldEdit } from '../../state/fields.ts';
import type { LastRead, SetupState, SourceState } from '../../state/state.ts';
import { EMPTY_STATE } from '../../state/state.ts';
import type { Release } from '../format/releases.ts';

/** A catalog goes with one site, so Drush, JSON:API and folders of Drupal's files all share this source's state. */
export const DRUPAL: SourceIdentity = { id: 'drupal', name: 'Drupal' };

/** One of the module's config objects, stored whole so that it can be written back. */
export interface ConfigMemory extends LastRead {
  name: string;
  document: string;
}

/** What is known of the site as a whole, beside the bases of its settings, scopes and agents. */
export interface SiteFacts {
  release: Release | null;
  /** The release was recognised from the settings. The items' files only hint at it. */
  releaseIsSure: boolean;
  /** The scope that the folder's recipes give to items that have none. */
  defaultScope: ScopeValues;
  sideFileHashes: string[];
  /** The roles that may view context, as a whole site last showed them. A recipe's grants build on these. */
  siteViewRoles?: readonly string[];
  /** The overrides that the folder's side file tells of. Drupal's own files cannot show them. */
  sideOverrides?: FieldEdit[];
  /** A push that has had no answer. */
  sentPush?: SentPush;
}

export interface SiteMemory extends SetupState, SiteFacts {}

/** What a push sends, in the catalog's terms. It is stored before the push starts, and kept until its outcome is known. */
export interface SentPush {
  /** The site stores this in the transaction of the push, so a later pull can ask whether the push arrived. */
  id: string;
  run: number;
  /** Each `hash` is the one that the site had before the push. It is null for a new item or config object. */
  items: { uuid: string; hash: string | null; edits: Difference[] }[];
  config: { name: string; hash: string | null; edits: FieldEdit[] }[];
  /** A pull through Drush has not found the push on the site. It may be running there still, so later pulls look again. */
  wasMissing?: boolean;
}

/** A file that an export left different from what was last read. */
export interface ExportedFile {
  path: string;
  hash: string;
  /** The item, if it is an item's file. */
  uuid: string | null;
  /** How the file differs from the bases. */
  edits: FieldEdit[];
}

/** All that is stored of Drupal between syncs: the state that every source has, and what writing back needs. */
export interface Memory extends SourceState {
  setup: SiteMemory;
  config: ReadonlyMap<string, ConfigMemory>;
  /** By path, the exported files in the folder that is being read or written. */
  exported: ReadonlyMap<string, ExportedFile>;
}

export const EMPTY_MEMORY: Memory = {
  ...EMPTY_STATE,
  setup: { release: null, releaseIsSure: false, ...EMPTY_STATE.setup, defaultScope: {}, sideFileHashes: [] },
  config: new Map(),
  exported: new Map(),
};
