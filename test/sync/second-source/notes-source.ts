// A source that knows nothing of Drupal. It shows how little one needs, and that the merge asks for no more.
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { v5 } from 'uuid';
import { hashOf } from '../../../sync/hash.ts';
import type { Source, SourceItem } from '../../../sync/source.ts';
import type { SourceFields } from '../../../sync/state/fields.ts';
import { DEFAULT_SHARED_FIELDS } from '../../../sync/state/fields.ts';

/** A folder of text files. Each is an item, whose label is the file's name. */
export const notesSource = (folder: string, name = 'the notebook'): Source => ({
  id: `notes:${folder}`,
  name,
  description: `notes in ${folder}`,
  async read({ state }) {
    const items = readdirSync(folder).map((path): SourceItem => {
      const content = readFileSync(join(folder, path), 'utf8');
      const [uuid, hash] = [v5(join(folder, path), v5.URL), hashOf(content)];
      if (state.links.get(uuid)?.fileHash === hash) return { uuid, hash, path };
      return { uuid, hash, path, record: { uuid, fields: fieldsOf(basename(path, '.txt'), content) } };
    });
    return { items, covers: { live: false, folder } };
  },
});

const fieldsOf = (label: string, content: string): SourceFields => ({
  ...DEFAULT_SHARED_FIELDS,
  language: 'en',
  translations: { en: { label, purpose: '', description: '', content, status: 'PUBLISHED' } },
});
