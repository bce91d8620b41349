import type { Author } from '../../src/catalog/author.ts';
import { ScopewiseError } from '../../src/catalog/errors.ts';
import type { Notice } from '../../src/catalog/import-report.ts';
import type { Store } from '../../src/store/store.ts';
import { type DrushSettings, describeDrush } from '../drush/run.ts';
import { withLease } from '../lease.ts';
import { loadMemory, withBases } from '../memory-store.ts';
import { nameOf } from '../notices.ts';
import { pullUnder } from '../pull.ts';
import { recordRun } from '../runs.ts';
import { drushSource, readFromDrush } from '../sources/drush.ts';
import type { Source } from '../sources/source.ts';
import { Target } from '../target.ts';
import { type PushPlan, planPush } from './plan-push.ts';

export interface PushReport {
  source: string;
  changes: { action: 'create' | 'update'; object: string; fields: string[] }[];
  refused: number;
  notices: Notice[];
  sent: boolean;
}

export interface PushOptions {
  author: Author;
  /** Is shown what would be sent. Nothing is, unless it agrees. */
  confirm(report: PushReport): boolean | Promise<boolean>;
}

/** Sends the catalog's changes to a site through Drush: items as new revisions, and the config objects. */
export function push(store: Store, drush: DrushSettings, { author, confirm }: PushOptions): Promise<PushReport> {
  return withLease(store, async (lease) => {
    const { catalog } = await store.refresh();
    const links = await loadMemory(store.db);
    const { release } = links.site;
    if (![...links.config.values()].some(({ liveHash }) => liveHash) || !release) {
      throw new ScopewiseError(
        'SYNC_FAILED',
        'A push compares the site with the last pull through Drush, and there has been none. Run "scopewise sync" first.',
      );
    }
    if (release === 'alpha')
      throw new ScopewiseError('SYNC_FAILED', 'The site runs the alpha release, which is import only.');
    const memory = await withBases(store.db, links, links.links.keys());
    const site = await drushSource(drush).read({ memory, catalog });
    const plan = planPush(catalog, new Target(release, memory, site.schema?.fields ?? []), site);
    const report = {
      source: describeDrush(drush),
      changes: changesOf(plan),
      refused: plan.refused,
      notices: plan.notices,
      sent: false,
    };
    if (report.changes.length === 0 || !(await confirm(report))) return report;

    // The site answers with what it saved. Merging that moves the bases, and gives the new items their ids.
    const saved: Source = {
      description: `push to ${report.source}`,
      read: (context) => readFromDrush(drush, 'push', requestOf(plan), context),
    };
    await recordRun(store, { direction: 'PUSH', trigger: 'COMMAND', source: report.source }, async () => {
      await pullUnder(lease, store, saved, { author });
      const created = report.changes.filter(({ action }) => action === 'create').length;
      return { created, updated: report.changes.length - created, notices: plan.notices };
    });
    return { ...report, sent: true };
  });
}

const changesOf = ({ items, config }: PushPlan): PushReport['changes'] => [
  ...items.map(({ item, hash, shared, translations }) => ({
    action: hash === null ? ('create' as const) : ('update' as const),
    object: `item ${nameOf(item)}`,
    fields:
      hash === null
        ? []
        : [
            ...shared.keys(),
            ...translations.flatMap(({ language, fields }) =>
              [...fields.keys()].filter((name) => name !== 'status').map((name) => `${name} (${language})`),
            ),
          ],
  })),
  ...config.map(({ name, hash, fields }) => ({
    action: hash === null ? ('create' as const) : ('update' as const),
    object: name,
    fields,
  })),
];

function requestOf({ items, config, placeholders }: PushPlan): object {
  const request = { items: items.map(({ item, ...change }) => ({ uuid: item.uuid, ...change })), config, placeholders };
  return JSON.parse(
    JSON.stringify(request, (_key, value) => (value instanceof Map ? Object.fromEntries(value) : value)),
  );
}
