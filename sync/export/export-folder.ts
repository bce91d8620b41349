import { existsSync, mkdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { badFile } from '../../src/catalog/text-file.ts';
import type { ExportedFile } from '../memory.ts';
import { hashOf } from '../site.ts';
import { readYaml } from '../yaml/read.ts';
import { writeYaml } from '../yaml/write.ts';

/** What writing a file would do. */
export type Verdict = 'WRITE' | 'UNCHANGED' | 'CHANGED_ON_DISK' | 'OUTSIDE';

/** The folder of an export. It overwrites only what we have read or written, and nothing outside itself. */
export class ExportFolder {
  constructor(
    readonly root: string,
    private readonly exported: ReadonlyMap<string, ExportedFile>,
  ) {}

  has(path: string): boolean {
    return existsSync(join(this.root, path));
  }

  /** `readHashes` are those that the file may have had when it was last read. Without `text`, it is to be removed. */
  judge(path: string, text: string | undefined, readHashes: readonly (string | null | undefined)[] = []): Verdict {
    if (!this.isInside(join(this.root, path))) return 'OUTSIDE';
    if (!this.has(path)) return text === undefined ? 'UNCHANGED' : 'WRITE';
    const onDisk = this.guarded(path, (file) => new TextDecoder().decode(readFileSync(file)));
    if (onDisk === text) return 'UNCHANGED';
    const hash = hashOf(onDisk);
    if (hash === this.exported.get(path)?.hash) return 'WRITE';
    if (!readHashes.includes(hash)) return 'CHANGED_ON_DISK';
    // A file that says the same in another way keeps its comments and line ends.
    return path.endsWith('.json') || writeYaml(readYaml(onDisk, path).tree ?? null) !== text ? 'WRITE' : 'UNCHANGED';
  }

  /** The file appears whole or not at all. Without `text`, it is removed. */
  write(path: string, text: string | undefined): void {
    this.guarded(path, (file) => {
      if (text === undefined) return rmSync(file, { force: true });
      mkdirSync(dirname(file), { recursive: true });
      writeFileAtomic.sync(file, text);
    });
  }

  private isInside(path: string): boolean {
    if (!existsSync(path)) return this.isInside(dirname(path));
    return (realpathSync(path) + sep).startsWith(join(this.root, sep));
  }

  private guarded<Result>(path: string, work: (file: string) => Result): Result {
    const file = join(this.root, path);
    try {
      return work(file);
    } catch (error) {
      throw badFile(file, undefined, (error as Error).message);
    }
  }
}
