import pLimit from 'p-limit';
import type { Author } from '../catalog/author.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { type ChangeSet, combine, effectiveChanges, isEmpty } from '../catalog/change-set.ts';
import { assertIntegrity } from '../catalog/integrity.ts';
import { Snapshot } from '../selection/snapshot/snapshot.ts';
import type { Client, Transaction } from './connection.ts';
import { type CountedItem, countTokens } from './count-tokens.ts';
import { Database } from './database.ts';
import { explainFault } from './faults.ts';
import type { Head } from './generated/sqlite/client.ts';
import type { Progress } from './pages.ts';
import { readChanges, readHead } from './read-changes.ts';
import { writeChanges } from './write-changes.ts';

export interface CommitOptions {
  readonly author: Author;
  readonly summary: string;
  /** Plan and check, but write nothing. */
  readonly dryRun?: boolean;
  /** If the catalog is only the example, plan from an empty one, and remove the example. */
  readonly replacesExample?: boolean;
  readonly isExample?: boolean;
  readonly progress?: Progress;
}

export interface Plan {
  readonly changes: ChangeSet;
  /** Further rows for the same transaction. */
  readonly alongside?: (tx: Transaction) => Promise<unknown>;
}

export interface Committed<Planned extends Plan> {
  readonly plan: Planned;
  /** What the plan was made from. */
  readonly before: Snapshot;
  /** In a dry run, a preview. */
  readonly after: Snapshot;
  readonly replacedExample: boolean;
}

/** The stored catalog at one version. */
interface State {
  readonly head: Head;
  readonly snapshot: Snapshot;
}

interface Prepared<Planned extends Plan> {
  readonly state: State;
  readonly result: Omit<Committed<Planned>, 'after'>;
  readonly changes: ChangeSet;
  readonly counted: readonly CountedItem[];
}

const versionOf = (head: Head): string => `${head.epoch}.${head.version}`;

/** A catalog in a database, and its latest snapshot in memory. */
export class Store {
  /** Creates and migrates the database if need be, and loads the catalog. */
  static async open(url: string): Promise<Store> {
    const store = new Store(await Database.open(url));
    await store.refresh().catch(async (error) => {
      await store.close();
      throw error;
    });
    return store;
  }

  #state: State = { head: { id: 1, epoch: '', version: 0, keysVersion: 0, example: false }, snapshot: Snapshot.empty };
  readonly #refreshes = pLimit(1);
  readonly #commits = pLimit(1);

  private constructor(readonly database: Database) {}

  get snapshot(): Snapshot {
    return this.#state.snapshot;
  }

  get head(): Head {
    return this.#state.head;
  }

  /** For reads only. */
  get db(): Client {
    return this.database.reader;
  }

  write<Result>(work: (tx: Transaction) => Promise<Result>): Promise<Result> {
    return this.database.write(work);
  }

  /** Catches up with what other processes wrote, reading only that. */
  refresh(): Promise<Snapshot> {
    return this.#refreshes(async () => {
      this.#state = await this.#readState().catch((error) => Promise.reject(explainFault(error)));
      return this.snapshot;
    });
  }

  /**
   * Plans a change set from the latest catalog, checks it, and writes it in one transaction.
   * The slow steps come before the lock. If another process wrote meanwhile, they are repeated under it.
   */
  commit<Planned extends Plan>(
    options: CommitOptions,
    planner: (catalog: Catalog) => Planned | Promise<Planned>,
  ): Promise<Committed<Planned>> {
    return this.#commits(async () => {
      let prepared = await this.#prepare(options, planner);
      if (options.dryRun) return { ...prepared.result, after: prepared.result.before.with(prepared.changes) };
      const isIdle = (): boolean => isEmpty(prepared.changes) && !prepared.result.plan.alongside;
      if (isIdle()) return { ...prepared.result, after: prepared.state.snapshot };

      const written = await this.database.write(async (tx, locked) => {
        if (versionOf(locked) !== versionOf(prepared.state.head)) prepared = await this.#prepare(options, planner);
        if (isIdle()) return undefined;
        const { state, changes, counted, result } = prepared;
        const version = locked.version + 1;
        const head = await tx.head.update({ where: { id: 1 }, data: { version, example: options.isExample ?? false } });
        await tx.commit.create({
          data: { version, author: options.author.name, summary: options.summary, createdAt: new Date() },
        });
        const items = await writeChanges(tx, {
          before: state.snapshot,
          changes,
          counted,
          version,
          progress: options.progress,
        });
        await result.plan.alongside?.(tx);
        return { head, items };
      });
      if (!written) return { ...prepared.result, after: prepared.state.snapshot };

      const after = prepared.state.snapshot.with(prepared.changes, {
        version: versionOf(written.head),
        items: written.items,
      });
      await this.#refreshes(() => {
        // A refresh may have read this write, and later ones, already.
        if (this.snapshot === prepared.state.snapshot) this.#state = { head: written.head, snapshot: after };
      });
      return { ...prepared.result, after };
    });
  }

  close(): Promise<unknown> {
    return this.#commits(() => this.#refreshes(() => this.database.close()));
  }

  async #prepare<Planned extends Plan>(
    options: CommitOptions,
    planner: (catalog: Catalog) => Planned | Promise<Planned>,
  ): Promise<Prepared<Planned>> {
    await this.refresh();
    const state = this.#state;
    const replacedExample = Boolean(options.replacesExample && state.head.example);
    const before = replacedExample ? Snapshot.empty : state.snapshot;
    const plan = await planner(before.catalog);
    const planned = effectiveChanges(before.catalog, plan.changes);
    assertIntegrity(before.catalog, planned);
    const result = { plan, before, replacedExample };
    if (options.dryRun) return { state, result, changes: planned, counted: [] };
    const changes = replacedExample ? combine(state.snapshot.catalog.clearing(), planned) : planned;
    return { state, result, changes, counted: await countTokens(state.snapshot, changes, options.progress) };
  }

  async #readState(): Promise<State> {
    const known = this.#state;
    const latest = await readHead(this.db);
    if (versionOf(latest) === versionOf(known.head)) return { head: latest, snapshot: known.snapshot };
    // After a restore, nothing that is in memory can be built on.
    const continues = latest.epoch === known.head.epoch && latest.version > known.head.version;
    const base = continues ? known.snapshot : Snapshot.empty;
    const { head, changes, stored } = await readChanges(
      this.db,
      continues ? known.head.version : 0,
      latest,
      base.catalog.settings.encoding,
    );
    if (head.epoch !== latest.epoch) return this.#readState();
    return { head, snapshot: base.with(changes, { version: versionOf(head), items: stored }) };
  }
}
