import { existsSync, lstatSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { badFile } from '../../../../src/catalog/file/text-file.ts';
import { writeWhole } from '../../../../src/catalog/file/write-whole.ts';
import { hashOf } from '../../../hash.ts';
import { readYaml } from '../../format/yaml/read.ts';
import { writeYaml } from '../../format/yaml/write.ts';
import type { ExportedFile } from '../../memory/memory.ts';

/**
 * What an export does with a file. `WIDENS` means that it is skipped, since it would take a never include away from the
 * site.
 */
export type FileOutcome = 'WRITE' | 'UNCHANGED' | 'CHANGED_ON_DISK' | 'OUTSIDE' | 'WIDENS';

/** The folder of an export. It overwrites only what we have read or written, and nothing outside itself. */
export class ExportFolder {
  /** Caches whether each subfolder really lies inside the root, since thousands of files share one. */
  private readonly folders = new Map<string, boolean>();

  constructor(
    readonly root: string,
    private readonly exported: ReadonlyMap<string, ExportedFile>,
  ) {}

  has(path: string): boolean {
    return existsSync(join(this.root, path));
  }

  /**
   * Decides what to do with a file. `readHashes` are the hashes that it may have had when it was last read. Without
   * `text`, the file is to be removed.
   */
  outcomeOf(
    path: string,
    text: string | undefined,
    readHashes: readonly (string | null | undefined)[] = [],
  ): FileOutcome {
    const [file, exists] = [join(this.root, path), this.has(path)];
    if (!(exists && lstatSync(file).isSymbolicLink() ? this.leadsInside(file) : this.isInside(dirname(file))))
      return 'OUTSIDE';
    if (!exists) return text === undefined ? 'UNCHANGED' : 'WRITE';
    const onDisk = this.read(path);
    if (onDisk === text) return 'UNCHANGED';
    const hash = hashOf(onDisk);
    if (hash === this.exported.get(path)?.hash) return 'WRITE';
    if (!readHashes.includes(hash)) return 'CHANGED_ON_DISK';
    // A file that differs only in its formatting is left alone, so it keeps its comments and line ends.
    return path.endsWith('.json') || writeYaml(readYaml(onDisk, path).tree ?? null) !== text ? 'WRITE' : 'UNCHANGED';
  }

  write(path: string, text: string | undefined): Promise<void> {
    return writeWhole(join(this.root, path), text);
  }

  private isInside(folder: string): boolean {
    const isInside = this.folders.get(folder) ?? this.leadsInside(folder);
    this.folders.set(folder, isInside);
    return isInside;
  }

  private leadsInside(path: string): boolean {
    if (!existsSync(path)) return this.leadsInside(dirname(path));
    return (realpathSync(path) + sep).startsWith(join(this.root, sep));
  }

  private read(path: string): string {
    try {
      return new TextDecoder().decode(readFileSync(join(this.root, path)));
    } catch (error) {
      throw badFile(join(this.root, path), undefined, `It cannot be read (${(error as NodeJS.ErrnoException).code}).`);
    }
  }
}
