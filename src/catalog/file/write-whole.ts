import { randomUUID } from 'node:crypto';
import { mkdirSync, realpathSync, renameSync, rmSync, statSync } from 'node:fs';
import { chmod, chown, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { badFile } from './text-file.ts';

/** Writes a file so that it appears whole or not at all. Without `text`, it removes the file. */
export async function writeWhole(file: string, text: string | undefined): Promise<void> {
  try {
    if (text === undefined) rmSync(file, { force: true });
    else await replace(file, text);
  } catch (error) {
    throw badFile(file, undefined, `It cannot be written (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** The package write-file-atomic is not used, since it takes a write that a full disk cut short for a whole one. */
async function replace(path: string, text: string): Promise<void> {
  const old = statSync(path, { throwIfNoEntry: false });
  if (!old) mkdirSync(dirname(path), { recursive: true });
  const file = old ? realpathSync.native(path) : path;
  const temporary = join(dirname(file), `.${randomUUID()}.tmp`);
  const discard = (): void => rmSync(temporary, { force: true });
  const stopWatching = onExit(discard);
  try {
    await writeFile(temporary, text, { flush: true, mode: old?.mode });
    if (old) {
      // Only root may give a file away.
      await chown(temporary, old.uid, old.gid).catch(() => undefined);
      await chmod(temporary, old.mode);
    }
    renameSync(temporary, file);
  } catch (error) {
    discard();
    throw error;
  } finally {
    stopWatching();
  }
}
