import { adminKey, type Key } from '../access/key.ts';
import type { Transaction } from '../store/database/connection.ts';
import { DatabaseGone } from '../store/database/faults.ts';
import { newEpoch } from '../store/database/migrate.ts';
import type { Head } from '../store/generated/sqlite/client.ts';
import { changeKeys, hashSecret, keyOf, newSecret } from '../store/keys.ts';
import { readHead } from '../store/read-changes.ts';
import type { Store } from '../store/store.ts';

export const SESSION_SECONDS = 12 * 60 * 60;

/** What a browser that followed a sign-in link acts as. It has no secret. */
export const SIGN_IN_LINK_KEY: Key = adminKey('sign-in-link', 'Sign-in link');

/** The keys and sessions that hold, in memory, so that a request needs no database to be let in. */
export class Keyring {
  #keys = new Map<string, Key>();
  #sessions = new Map<string, { key: Key; expiresAt: number }>();
  #revoked: { id: string; revokedAt: Date | null }[] = [];
  #loaded = '';
  #knowsOfLoss = false;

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
   * times a second, so it is also what notices that the database is gone, and takes up the next one.
   */
  async refresh(): Promise<void> {
    const { database } = this.store;
    if (this.#knowsOfLoss) await database.takeUpReplacement((tx, head) => this.#welcome(tx, head));
    try {
      await database.assertCurrent();
      await this.#read();
      // The new keys must not open the old catalog while the new one is still being loaded.
      if (this.#knowsOfLoss) await this.store.refresh();
      this.#knowsOfLoss = false;
    } catch (error) {
      this.#knowsOfLoss ||= database.isGone;
      throw database.isGone ? new DatabaseGone() : error;
    }
  }

  /** Does for a database that was put in place of the old one what `restore --replace` does. */
  async #welcome(tx: Transaction, head: Head): Promise<void> {
    // A key that was revoked after the backup was made may have leaked.
    for (const { id, revokedAt } of this.#revoked)
      await tx.apiKey.updateMany({ where: { id, revokedAt: null }, data: { revokedAt } });
    // A plain copy has the old epoch, and its version numbers would be taken for those of the old database.
    const epoch = head.epoch === this.store.head.epoch ? newEpoch() : head.epoch;
    await tx.head.update({ where: { id: 1 }, data: { epoch, keysVersion: { increment: 1 } } });
  }

  async #read(): Promise<void> {
    const { db } = this.store;
    const head = await readHead(db);
    const version = `${head.epoch}.${head.keysVersion}`;
    if (version === this.#loaded) return;
    const rows = await db.apiKey.findMany();
    const keys = new Map(rows.filter(({ revokedAt }) => !revokedAt).map((row) => [row.hash, keyOf(row)]));
    if (this.adminSecret) {
      const hash = hashSecret(this.adminSecret);
      // The id follows the secret, so that changing the secret ends its sessions.
      keys.set(hash, adminKey(`environment-${hashSecret(hash).slice(0, 6)}`, 'SCOPEWISE_ADMIN_KEY'));
    }
    const byId = new Map([SIGN_IN_LINK_KEY, ...keys.values()].map((key) => [key.id, key]));
    const sessions = (await db.session.findMany()).flatMap(({ hash, keyId, expiresAt }) => {
      const key = byId.get(keyId);
      return key ? [[hash, { key, expiresAt: expiresAt.getTime() }] as const] : [];
    });
    this.#revoked = rows.filter(({ revokedAt }) => revokedAt);
    [this.#keys, this.#sessions, this.#loaded] = [keys, new Map(sessions), version];
  }

  /** Gives the session's secret. */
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
