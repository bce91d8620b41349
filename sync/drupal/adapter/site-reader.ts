import type { ReadContext, Source } from '../../source.ts';
import type { Memory } from '../memory/memory.ts';
import type { Site } from './site.ts';

export interface ReaderContext extends Pick<ReadContext, 'catalog' | 'onProgress'> {
  /** Its hashes let a reader skip the items that have not changed. */
  memory: Memory;
}

/** A way to read a Drupal site: Drush, JSON:API or a folder. A reader gives all of the site, or throws. */
export interface SiteReader extends Pick<Source, 'description'> {
  /** The real path of the folder that it reads, in which it may meet exported files. */
  folder?(): string | undefined;
  read(context: ReaderContext): Promise<Site>;
}
