import { closeSync, openSync, readSync, realpathSync, rmSync, statSync, truncateSync } from 'node:fs';

/** Where the header says whether the file has a write-ahead log. A backup has none. */
const JOURNAL_MODE_OFFSET = 18;

/** Closing any descriptor of a file drops all of this process's locks on it, so a file's users share one. */
const descriptors = new Map<string | undefined, { descriptor: number; users: number }>();

function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return `${dev} ${ino}`;
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

/** SQLite puts its side files next to the file that a symbolic link points to. */
export function sideFilesOf(path: string): [log: string, index: string] {
  const real = realpathSync(path);
  return [`${real}-wal`, `${real}-shm`];
}

/** The files that a connection has open. SQLite goes on using them when they are removed, and reports no error. */
export class SqliteFiles {
  readonly #identity: string | undefined;
  readonly #shared: { descriptor: number; users: number };
  readonly #journalMode: number | undefined;
  #sideFiles: { path: string; identity: string | undefined }[] = [];

  constructor(private readonly path: string) {
    this.#identity = identityOf(path);
    this.#shared = descriptors.get(this.#identity) ?? { descriptor: openSync(path, 'r'), users: 0 };
    this.#shared.users++;
    descriptors.set(this.#identity, this.#shared);
    this.#journalMode = this.#readJournalMode();
  }

  /** The side files exist only once a connection has read from the database. */
  noteSideFiles(): void {
    this.#sideFiles = sideFilesOf(this.path).map((path) => ({ path, identity: identityOf(path) }));
  }

  get areInPlace(): boolean {
    return (
      identityOf(this.path) === this.#identity &&
      this.#sideFiles.every(({ path, identity }) => identityOf(path) === identity) &&
      !this.isOverwritten
    );
  }

  /** Copying a backup onto the file keeps its identity, and changes only what is in it. */
  get isOverwritten(): boolean {
    return this.#readJournalMode() !== this.#journalMode;
  }

  /** Keeps SQLite from writing the old log into the new content when it closes. */
  discardLog(): void {
    const [log] = this.#sideFiles;
    if (log?.identity && identityOf(log.path) === log.identity) truncateSync(log.path);
  }

  /** SQLite would apply leftover side files to the next database at the path. A new database's own are left alone. */
  removeOwnSideFiles(): void {
    for (const { path, identity } of this.#sideFiles) if (identityOf(path) === identity) rmSync(path, { force: true });
  }

  release(): void {
    if (--this.#shared.users > 0) return;
    descriptors.delete(this.#identity);
    closeSync(this.#shared.descriptor);
  }

  #readJournalMode(): number | undefined {
    const byte = Buffer.alloc(1);
    return readSync(this.#shared.descriptor, byte, 0, 1, JOURNAL_MODE_OFFSET) === 1 ? byte[0] : undefined;
  }
}
