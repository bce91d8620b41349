import { mkdir, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { badFile } from '../../src/catalog/text-file.ts';

/** The file appears whole or not at all. Without `text`, it is removed. */
export async function writeWhole(file: string, text: string | undefined): Promise<void> {
  try {
    if (text === undefined) return await rm(file, { force: true });
    await mkdir(dirname(file), { recursive: true });
    await writeFileAtomic(file, text);
  } catch (error) {
    throw badFile(file, undefined, `It cannot be written (${(error as NodeJS.ErrnoException).code}).`);
  }
}
