import { randomUUID } from 'node:crypto';
import type { Store } from '../../../../src/store/store.ts';
import type { Lease } from '../../../run/lease.ts';
import { describeFailure, OutcomeUnknown, settleRun } from '../../../run/runs.ts';
import type { WithBases } from '../../../state/state.ts';
import type { Site } from '../../adapter/site.ts';
import type { Memory, SentPush } from '../../memory/memory.ts';
import { saveSentPush } from '../../memory/memory-store.ts';
import { readFromDrush } from '../../read/drush/drush.ts';
import { type DrushSettings, NothingSaved } from '../../read/drush/run.ts';
import { countsOf, type PushPlan } from './plan-push.ts';
import { saveArrived } from './sent-push.ts';

/** What every attempt of one push has in common. */
export interface PushContext {
  store: Store;
  lease: Lease;
  drush: DrushSettings;
  memory: WithBases<Memory>;
  run: number;
  /** The id of the account that gets the credit. */
  account: string;
  /** The message of each revision. */
  log: string;
  /** The push that the site last saved. If another has arrived since, this one is not saved. */
  lastPush: string | null;
}

const UNKNOWN =
  'The site may still have saved the push, so its outcome is unknown. Run "scopewise sync", which finds out.';

/** Sends a plan, and gives what the site saved. It throws `NothingSaved` only if that is certain. */
export async function send(context: PushContext, plan: PushPlan): Promise<Site> {
  const { items, config, placeholders } = plan;
  const { store, lease, drush, memory, run, account, log, lastPush } = context;
  const sent: SentPush = {
    id: randomUUID(),
    run,
    items: items.map(({ item: { uuid }, hash, edits }) => ({ uuid, hash, edits })),
    config: config.map(({ name, hash, edits }) => ({ name, hash, edits })),
  };
  const request = {
    ...{ id: sent.id, account, log, lastPush, placeholders },
    items: items.map(({ item: { uuid }, hash, revisions }) => ({ uuid, hash, revisions })),
    config: config.map(({ name, hash, yaml }) => ({ name, hash, yaml })),
  };
  // This is stored first, since our own process may be what does not survive the push.
  await store.write(async (tx) => {
    await lease.assertHeld(tx);
    await saveSentPush(tx, memory.setup, sent);
    await settleRun(tx, run, { ...countsOf(plan), status: 'UNKNOWN', error: `The site has not answered. ${UNKNOWN}` });
  });
  try {
    const saved = await readFromDrush(drush, 'push', request, { memory, catalog: store.snapshot.catalog });
    await store.write(async (tx) => {
      await saveArrived(tx, memory, sent);
      await settleRun(tx, run, { status: 'SUCCEEDED', error: null });
    });
    return saved;
  } catch (error) {
    if (error instanceof NothingSaved) {
      await store.write(async (tx) => {
        await saveSentPush(tx, memory.setup, memory.setup.sentPush);
        await settleRun(tx, run, { created: 0, updated: 0, status: 'RUNNING', error: null });
      });
      throw error;
    }
    throw Object.assign(new OutcomeUnknown(`${describeFailure(error).trimEnd().replace(/\.?$/, '.')} ${UNKNOWN}`), {
      cause: error,
    });
  }
}
