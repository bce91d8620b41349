import { adminKey, type Key } from '../access/key.ts';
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
  #loaded = '';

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

  /** Reads the keys again if they have changed. Calls must not overlap. */
  async refresh(): Promise<void> {
    const { db } = this.store;
    const head = await readHead(db);
    const version = `${head.epoch}.${head.keysVersion}`;
    if (version === this.#loaded) return;
    const keys = new Map(
      (await db.apiKey.findMany({ where: { revokedAt: null } })).map((row) => [row.hash, keyOf(row)]),
    );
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
