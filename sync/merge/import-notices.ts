import type { Catalog } from '../../src/catalog/catalog.ts';
import { emptyTranslations } from '../../src/catalog/empty-translations.ts';
import type { Item } from '../../src/catalog/item.ts';
import { inheritsScope } from '../../src/catalog/item.ts';
import type { Notice } from '../../src/catalog/writes/import-report.ts';
import { same } from '../../src/common/field-paths.ts';
import { oneLine } from '../../src/selection/text.ts';
import { unresolvedNotices } from '../drupal/adapter/references.ts';
import type { SiteItem } from '../drupal/adapter/site.ts';
import { nameOf, notice, noticeAbout, quote } from '../notices.ts';
import { describeConflict, describeField } from './conflict.ts';
import type { MergeContext } from './merge-items.ts';

/** Of the conflicts, and of the items that are set aside. */
const LISTED_AT_MOST = 50;
const MEND_ITEM = 'Mend the item in Drupal. Every pull tries it again.';

/** What the user should know of a merge that leads to `after`. */
export function importNotices(
  { catalog, site, config, merger, setAside }: MergeContext,
  after: Catalog,
  removed: readonly Item[],
): Notice[] {
  const pairs = site.items
    .filter(({ uuid }) => !setAside.has(uuid))
    .map((found) => ({ found, item: after.item(found.uuid) }));
  const names = (test: (item: Item, found: SiteItem) => unknown): string[] =>
    pairs.filter(({ item, found }) => item && test(item, found)).map(({ item }) => nameOf(item as Item));
  const { viewRoles } = after.settings;
  const shutsOutVisitors = viewRoles?.includes('anonymous') === false && !same(viewRoles, catalog.settings.viewRoles);
  const more = merger.conflicts.length - LISTED_AT_MOST;
  return [
    ...[...setAside].slice(0, LISTED_AT_MOST).map(([uuid, problem]) => {
      const stored = after.item(uuid);
      const outcome = stored
        ? `${nameOf(stored)} stays as it was, but for Drupal's new restrictions`
        : 'A new item is left out';
      return notice('SET_ASIDE', `${outcome}. ${oneLine(problem)}`, MEND_ITEM);
    }),
    ...(setAside.size > LISTED_AT_MOST
      ? [notice('SET_ASIDE', `${setAside.size - LISTED_AT_MOST} more items are set aside.`, MEND_ITEM)]
      : []),
    ...noticeAbout(
      names((item) => item.scopeUnknown && !inheritsScope(item)),
      'SCOPE_UNKNOWN',
      "Drupal's export lost the scope of these items, so they are delivered only where always included",
      'Sync through Drush or JSON:API, set their scope here, or import again with --assume-unscoped.',
    ),
    ...noticeAbout(
      names((item) => item.parent && !after.item(item.parent)),
      'UNRESOLVED_PARENT',
      'The parent of these items is not in the catalog',
      'Import the parent. They wait for it.',
    ),
    ...noticeAbout(
      names((_item, { record }) => record?.lacksState),
      'IMPORTED_AS_DRAFT',
      'These items have no moderation_state, so they are drafts, as they would be in Drupal',
      'Publish them here, or add "moderation_state: [{ value: published }]" to their files.',
    ),
    ...noticeAbout(
      names((_item, { record }) => record && emptyTranslations(record.fields).length > 0),
      'EMPTY_TRANSLATION',
      'These items have a translation with no content, so it is not published here, and the original is delivered',
      'Give it content in Drupal, or remove it.',
    ),
    ...noticeAbout(
      names((_item, { record }) => record?.partial?.hasOriginal === false),
      'ORIGINAL_NOT_SHOWN',
      'JSON:API did not show the original of these items. If it is unpublished or new, it is archived here and may be blank',
      'Use an account that can see unpublished items, or sync through Drush.',
    ),
    ...noticeAbout(
      [
        ...pairs.filter(({ item }) => !item).map(({ found }) => found.path ?? found.uuid),
        ...[...config.agents.keys()].filter((id) => !after.agents.has(id)).map(quote),
      ],
      'DELETED_HERE',
      'Drupal has items or agents that were deleted here, and they stay deleted',
      'Delete them in Drupal too, or bring them back with --restore.',
    ),
    ...noticeAbout(
      shutsOutVisitors ? [viewRoles.join(', ') || 'none'] : [],
      'VIEW_ROLES',
      'A request gets nothing unless it has one of the roles that may view context in Drupal',
      'Pass the roles of the user in each request, or change the setting viewRoles.',
    ),
    ...noticeAbout(
      removed.map(nameOf),
      'ARCHIVED',
      'Drupal has deleted or unpublished these items, so they are archived',
      'To keep one, publish it again.',
    ),
    ...noticeAbout(
      [...catalog.agents.keys()].filter((id) => !after.agents.has(id)).map(quote),
      'AGENT_REMOVED',
      'Drupal has deleted these agents, so they are removed',
      'To keep one, create it again.',
    ),
    ...[...after.agents.values()]
      .filter(({ id }) => config.agents.has(id))
      .flatMap((agent) => unresolvedNotices(after, agent)),
    ...noticeAbout(
      merger.overruled.map((field) => describeField(after, field)),
      'RESTRICTION_APPLIED',
      "These fields were edited here too, and Drupal's restriction is applied over the edit",
      'Review them.',
    ),
    ...merger.conflicts
      .slice(0, LISTED_AT_MOST)
      .map((conflict) =>
        notice(
          'CONFLICT',
          `${describeConflict(after, conflict)}${conflict.path.at(-1) === 'status' ? '' : ' Ours stays live.'}`,
          `Run "scopewise sync resolve ${conflict.id} --prefer drupal", or "--prefer local".`,
        ),
      ),
    ...(more > 0
      ? [notice('CONFLICT', `There are ${more} more conflicts.`, 'List them with "scopewise sync status".')]
      : []),
  ];
}
