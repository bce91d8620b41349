import { cpSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, it } from 'vitest';
import { toCatalogFile } from '../../src/catalog/file/write.ts';
import { postUpdate } from '../../sync/drupal/post-update/post-update.ts';
import { TESTER } from '../support/author.ts';
import { changedLines, exportFolder, importFolder, openStore, readFiles, tempFolder } from '../sync/support.ts';
import { sharedPath } from './drupal-support.ts';

async function exported(path, edit?, target?) {
  const [store, out] = [await openStore(), tempFolder()];
  await importFolder(store, sharedPath(path));
  await edit?.(store);
  await exportFolder(store, out, target);
  return { store, out };
}

const ours = (files) =>
  Object.entries(files).filter(
    ([path]) => basename(path).startsWith('ai_context') || path.includes('/ai_context_item/'),
  );

describe.each([
  ['sites/rdabbeta', 9],
  ['sites/ai-example', 3],
  ['sites/findrop', 6],
  ['content-export', 4],
])('%s', (path, count) => {
  it("has the module's files come back byte for byte", async () => {
    const originals = ours(readFiles(sharedPath(path)));
    expect(originals).toHaveLength(count);
    expect(readFiles((await exported(path)).out)).toMatchObject(Object.fromEntries(originals));
  });

  it('is not touched by an export in place', async () => {
    const [store, copy] = [await openStore(), tempFolder()];
    cpSync(sharedPath(path), copy, { recursive: true });
    await importFolder(store, copy);
    expect(await exportFolder(store, copy)).toMatchObject({ written: [], removed: [], skipped: [] });
  });
});

it.each([
  ['rdabbeta'],
  ['ai-example'],
  ['findrop'],
  ['europa-guide', 'beta4'],
  ['findrop', 'beta5'],
  ['rdabbeta', 'beta5'],
  ['ai-example', 'beta2'],
])('%s exported for %s imports elsewhere as the same catalog', async (name, target) => {
  const { store, out } = await exported(`sites/${name}`, undefined, target);
  const { after } = await importFolder(await openStore(), out);
  expect(toCatalogFile(after.catalog)).toEqual(toCatalogFile(store.snapshot.catalog));
});

it("changes only the agent's subscription in ai-example's files after the post-update", async () => {
  const { out } = await exported('sites/ai-example', (store) => postUpdate(store, { author: TESTER }));
  const { 'scopewise.side.json': _, ...drupalFiles } = readFiles(out);
  expect(changedLines(Object.fromEntries(ours(readFiles(sharedPath('sites/ai-example')))), drupalFiles)).toEqual({
    'config/sync/ai_context.agents.yml': [
      '-scope_subscriptions:',
      '-entity_type:',
      "-- 'taxonomy_term:industries'",
      '+scope_subscriptions: {  }',
    ],
  });
});
