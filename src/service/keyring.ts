import { adminKey, type Key } from '../access/key.ts';
import type { Transaction } from '../store/database/connection.ts';
import { DatabaseGone } from '../store/database/faults.ts';
import { newEpoch } from '../store/database/migrate.ts';
import type { Head } from '../store/generated/sqlite/client.ts';
import { changeKeys, hashSecret, keyOf, newSecret } from '../store/keys.ts';
import { readHead } from '../store/read-changes.ts';
import type { Store } from '../store/store.ts';

export const SESSION_SECONDS = 12 * 60 * 60;

/** The key of a browser that followed a sign-in link. It has no secret. */
export const SIGN_IN_LINK_KEY: Key = adminKey('sign-in-link', 'Sign-in link');

/** Holds the valid keys and sessions in memory, so that authenticating a request needs no database. */
export class Keyring {
  #keys = new Map<string, Key>();
  #sessions = new Map<string, { key: Key; expiresAt: number }>();
  #revoked: { id: string; revokedAt: Date | null }[] = [];
  #loadedVersion = '';
  #wasDatabaseGone = false;

  constructor(
    private readonly store: Store,
    private readonly adminSecret: string | undefined,
  ) {}

  keyOfSecret(secret: string): Key | undefined {
    return this.#keys.get(hashSecret(secret));
  }

  keyOfSession(secret: string): Key | undefined {
    const session = this.#sessions.get(hashSecret(secret));
    return session && session.expiresAt > Date.now() ? session.key : undefined;
  }

  /**
   * Reads the keys again if they have changed. Calls must not overlap. Every long-running process calls this several
   * times a second, so this is also where a process notices that its database is gone, and connects to the replacement.
   */
  async refresh(): Promise<void> {
    const { database } = this.store;
    if (this.#wasDatabaseGone) await database.takeUpReplacement((tx, head) => this.#prepareReplacement(tx, head));
    try {
      await database.assertCurrent();
      await this.#read();
      // The catalog is loaded before this returns, so that the new database's keys never give access to the old
      // catalog.
      if (this.#wasDatabaseGone) await this.store.refresh();
      this.#wasDatabaseGone = false;
    } catch (error) {
      this.#wasDatabaseGone ||= database.isGone;
      throw database.isGone ? new DatabaseGone() : error;
    }
  }

  /** Prepares a database that has replaced the old one, in the same way as `restore --replace`. */
  async #prepareReplacement(tx: Transaction, head: Head): Promise<void> {
    // A key that was revoked after the backup was made may have leaked, so it is revoked again.
    for (const { id, revokedAt } of this.#revoked)
      await tx.apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt } });
    // A plain copy of the database has the old epoch. It gets a new one, or its version numbers would be mistaken for
    // those of the old database.
    const epoch = head.epoch === this.store.head.epoch ? newEpoch() : head.epoch;
    await tx.head.update({ where: { id: 1 }, data: { epoch, keysVersion: { increment: 1 } } });
  }

  async #read(): Promise<void> {
    const { db } = this.store;
    const head = await readHead(db);
    const version = `${head.epoch}.${head.keysVersion}`;
    if (version === this.#loadedVersion) return;
    const rows = await db.apiKey.findMany();
    const keys = new Map(rows.filter(({ revokedAt }) => !revokedAt).map((row) => [row.hash, keyOf(row)]));
    if (this.adminSecret) {
      const hash = hashSecret(this.adminSecret);
      // The key's id is derived from the secret, so that changing the secret ends the key's sessions.
      keys.set(hash, adminKey(`environment-${hashSecret(hash).slice(0, 6)}`, 'SCOPEWISE_ADMIN_KEY'));
    }
    const byId = new Map([SIGN_IN_LINK_KEY, ...keys.values()].map((key) => [key.id, key]));
    const sessions = (await db.session.findMany()).flatMap(({ hash, keyId, expiresAt }) => {
      const key = byId.get(keyId);
      return key ? [[hash, { key, expiresAt: expiresAt.getTime() }] as const] : [];
    });
    this.#revoked = rows.filter(({ revokedAt }) => revokedAt);
    [this.#keys, this.#sessions, this.#loadedVersion] = [keys, new Map(sessions), version];
  }

  /** Starts a session for a key, and returns the secret for its cookie. */
  async startSession(key: Key): Promise<string> {
    const secret = newSecret();
    await changeKeys(this.store.database, async (tx) => {
      await tx.session.deleteMany({ where: { expiresAt: { lt: new Date() } } });
      await tx.session.create({
        data: { hash: hashSecret(secret), keyId: key.id, expiresAt: new Date(Date.now() + SESSION_SECONDS * 1000) },
      });
    });
    return secret;
  }

  async endSession(secret: string): Promise<void> {
    await changeKeys(this.store.database, (tx) => tx.session.deleteMany({ where: { hash: hashSecret(secret) } }));
  }
}
