import { spawnSync } from 'node:child_process';
import { chmodSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { writeWhole } from '../../src/catalog/file/write-whole.ts';
import { packageFile } from '../../src/package-file.ts';
import { readFiles, tempFolder } from './support.ts';

it('keeps the old file, and leaves no other, if there is room for only a part of the new one', () => {
  const folder = tempFolder({ 'a.yml': 'Old' });
  // With the signal ignored, a limit on the size of files cuts a write short as a full disk does.
  const script = `process.on('SIGXFSZ', () => {});
    import(process.argv[1]).then(({ writeWhole }) => writeWhole('a.yml', 'x'.repeat(5000)));`;
  const node = [process.execPath, '-e', script, packageFile('dist/src/catalog/file/write-whole.js')];
  const { stderr } = spawnSync('sh', ['-c', 'ulimit -f 1; exec "$@"', 'sh', ...node], { cwd: folder });
  expect([String(stderr), readFiles(folder)]).toEqual([
    expect.stringContaining('a.yml: It cannot be written (EFBIG).'),
    { 'a.yml': 'Old' },
  ]);
});

it("writes through a link, and keeps the file's permissions", async () => {
  const folder = tempFolder({ 'a.yml': 'Old' });
  chmodSync(join(folder, 'a.yml'), 0o660);
  symlinkSync('a.yml', join(folder, 'link.yml'));
  await writeWhole(join(folder, 'link.yml'), 'New');
  expect([readFiles(folder), statSync(join(folder, 'a.yml')).mode & 0o777]).toEqual([{ 'a.yml': 'New' }, 0o660]);
});
