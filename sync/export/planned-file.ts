import type { Catalog } from '../../src/catalog/catalog.ts';
import type { ExportedFile } from '../memory.ts';
import type { FolderScan } from '../sources/folder-scan.ts';
import type { Target } from '../target.ts';
import type { ExportFolder, Verdict } from './export-folder.ts';

export interface ExportContext {
  catalog: Catalog;
  target: Target;
  folder: ExportFolder;
  scan: FolderScan;
}

export interface PlannedFile extends Partial<Pick<ExportedFile, 'uuid' | 'edits'>> {
  path: string;
  /** Nothing removes the file. */
  text: string | undefined;
  verdict: Verdict;
  /** The hash that it had when it was last read. */
  readHash?: string | null;
}

/** Whether the folder will have the file as planned. */
export const arrives = ({ verdict }: PlannedFile): boolean => verdict === 'WRITE' || verdict === 'UNCHANGED';
