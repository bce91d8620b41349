import type { Key } from '../access/key.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';
import type { Service } from '../service/service.ts';
import { createLoaders, type Loaders } from './loaders.ts';

/** One request's view of the service. */
export class Visit {
  /** All of a request sees one catalog version. Each of its mutations renews it. */
  snapshot: Snapshot;
  #loaders: Loaders | undefined;

  constructor(
    readonly service: Service,
    readonly key: Key,
  ) {
    this.snapshot = service.store.snapshot;
  }

  get loaders(): Loaders {
    this.#loaders ??= createLoaders(this.service.store.db);
    return this.#loaders;
  }
}

export interface Context {
  readonly visit: Visit;
}
