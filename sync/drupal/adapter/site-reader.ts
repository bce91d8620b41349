import type { Catalog } from '../../../src/catalog/catalog.ts';
import type { Memory } from '../memory/memory.ts';
import type { Site } from './site.ts';

export type OnProgress = (done: number, total?: number) => void;

export interface ReadContext {
  /** Lets a source skip what has not changed. */
  memory: Memory;
  catalog: Catalog;
  /** Called with the number of items read so far. */
  onProgress?: OnProgress;
}

/** Somewhere to read a Drupal site from. A source gives all of it or throws. */
export interface Source {
  /** For people and for the record of runs. It holds no credentials. */
  readonly description: string;
  /** The real path of the folder in which it may meet exported files. */
  folder?(): string | undefined;
  read(context: ReadContext): Promise<Site>;
}
