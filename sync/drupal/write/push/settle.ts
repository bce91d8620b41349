import type { Notice } from '../../../../src/catalog/writes/import-report.ts';
import { same, valueAt } from '../../../../src/common/field-paths.ts';
import type { Transaction } from '../../../../src/store/database/connection.ts';
import type { Store } from '../../../../src/store/store.ts';
import { notice } from '../../../notices.ts';
import type { Lease } from '../../../run/lease.ts';
import { settleRun } from '../../../run/runs.ts';
import type { WithBases } from '../../../state/state.ts';
import { withBases } from '../../../state/state-store.ts';
import type { Site } from '../../adapter/site.ts';
import type { ReaderContext, SiteReader } from '../../adapter/site-reader.ts';
import type { Memory, SentPush } from '../../memory/memory.ts';
import { DRUPAL } from '../../memory/memory.ts';
import { loadMemory, loadSiteMemory, saveSentPush } from '../../memory/memory-store.ts';
import { saveArrived } from './sent-push.ts';

/**
 * If a push got no answer, this reads the site and records what became of the push. It gives a reader for the pull that
 * follows, which does not read the site a second time. A dry run has no lease, and records nothing.
 */
export async function afterSettlingPush(
  lease: Lease | undefined,
  store: Store,
  reader: SiteReader,
  restores: boolean,
): Promise<SiteReader> {
  const { sentPush } = await loadSiteMemory(store.db);
  if (!sentPush) return reader;
  const stored = await loadMemory(store.db, reader.folder?.());
  const uuids = new Set(sentPush.items.map(({ uuid }) => uuid));
  // Without its hash, an item is read even if an editor has put it back to how it was before the push.
  const unhashed = new Map(
    [...stored.links].map(([uuid, link]) => [uuid, uuids.has(uuid) ? { ...link, liveHash: null } : link]),
  );
  const site = await reader.read({ memory: { ...stored, links: unhashed }, catalog: (await store.refresh()).catalog });
  const memory = await withBases(store.db, DRUPAL.id, stored, uuids);
  const notices = lease
    ? await store.write(async (tx) => {
        await lease.assertHeld(tx);
        return settle(tx, memory, site, sentPush);
      })
    : stillUnknown(sentPush);
  return {
    ...reader,
    async read(context: ReaderContext): Promise<Site> {
      // A pull that restores deleted items needs those too, and our reading skipped them.
      const found = restores ? await reader.read(context) : site;
      return { ...found, notices: [...notices, ...found.notices] };
    },
  };
}

async function settle(tx: Transaction, memory: WithBases<Memory>, site: Site, sent: SentPush): Promise<Notice[]> {
  if (!site.schema) {
    await saveArrived(tx, memory, { items: seenOn(site, sent), config: [] }, sent);
    return stillUnknown(sent);
  }
  const lead = `The push of run ${sent.run} got no answer`;
  if (site.schema.lastPush === sent.id) {
    await saveArrived(tx, memory, sent);
    await settleRun(tx, sent.run, { status: 'SUCCEEDED', error: null });
    return [notice('PUSH_ARRIVED', `${lead}, but the site has saved all of it.`, 'There is nothing to do.')];
  }
  if (sent.wasMissing) return [];
  await saveSentPush(tx, memory.setup, { ...sent, wasMissing: true });
  await settleRun(tx, sent.run, {
    status: 'FAILED',
    error: 'It got no answer, and a pull found none of it on the site.',
  });
  return [notice('PUSH_NOT_ARRIVED', `${lead}, and the site has saved none of it.`, 'Push again.')];
}

/**
 * Only Drush shows whether a push arrived. Other readers still show its new items, and the fields that have the values
 * which were sent.
 */
function seenOn({ items }: Site, sent: SentPush): SentPush['items'] {
  const fieldsOf = new Map(items.map(({ uuid, record }) => [uuid, record?.fields]));
  return sent.items.flatMap((item) => {
    const fields = fieldsOf.get(item.uuid);
    const edits = item.edits.filter(({ path, to }) => item.hash === null || same(valueAt(fields, path), to));
    return fields && edits.length > 0 ? [{ ...item, edits }] : [];
  });
}

const stillUnknown = ({ run, wasMissing }: SentPush): Notice[] =>
  wasMissing
    ? []
    : [
        notice(
          'PUSH_OUTCOME_UNKNOWN',
          `The push of run ${run} got no answer, and whether the site saved it is still unknown.`,
          'Run "scopewise sync" through Drush, which settles it.',
        ),
      ];
