import type { Catalog } from '../../../../src/catalog/catalog.ts';
import type { ExportedFile } from '../../memory/memory.ts';
import type { FolderScan } from '../../read/folder/folder-scan.ts';
import type { Target } from '../target.ts';
import type { ExportFolder, FileOutcome } from './export-folder.ts';

export interface ExportContext {
  catalog: Catalog;
  target: Target;
  folder: ExportFolder;
  scan: FolderScan;
}

export interface PlannedFile extends Partial<Pick<ExportedFile, 'uuid' | 'edits'>> {
  path: string;
  /** Undefined means that the file is to be removed. */
  text: string | undefined;
  outcome: FileOutcome;
  /** The file's hash when it was last read. */
  readHash?: string | null;
}

/** Whether the folder will have the file as planned. */
export const endsAsPlanned = ({ outcome }: PlannedFile): boolean => outcome === 'WRITE' || outcome === 'UNCHANGED';
