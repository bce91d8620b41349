import type { Item } from '../../../../src/catalog/item.ts';
import type { Notice } from '../../../../src/catalog/writes/import-report.ts';
import { same } from '../../../../src/common/field-paths.ts';
import { nameOf, noticeAbout } from '../../../notices.ts';
import type { SourceFields } from '../../../state/fields.ts';
import { firstRelease } from '../../format/releases.ts';
import type { Target } from '../target.ts';

/** Reports the fields that these items' files cannot store. Each item comes with the fields that its file gives. */
export function unsentFieldNotices(written: readonly [Item, SourceFields][], target: Target): Notice[] {
  const lacking = (field: 'scope' | 'priority'): string[] =>
    written
      .filter(([item, inFile]) => {
        const known = target.memory.items.get(item.uuid);
        // If Drupal exported the file itself, it has the item already, and a recipe does not change it.
        const isInDrupal = known?.layout && !known.gone && !target.converts;
        return !isInDrupal && !same(item[field], inFile[field]);
      })
      .map(([item]) => nameOf(item));
  return [
    ...noticeAbout(
      lacking('scope'),
      'FIELD_NOT_SENT',
      target.acceptsItemScopes
        ? 'These items have values in a scope that the site lacks, and arrive without them'
        : `A file for ${target.release} cannot hold a scope, so these items arrive with no scope on a site that lacks them`,
      target.acceptsItemScopes
        ? 'The values still apply here. Add the scope in Drupal if it must act the same.'
        : 'Send them with "scopewise sync push" instead, or set their scope in Drupal after the recipe.',
    ),
    ...noticeAbout(
      lacking('priority'),
      'FIELD_NOT_SENT',
      `The items of ${target.release} have no priority, so these arrive without theirs`,
      `It still applies here. Drupal has priorities from ${firstRelease(({ itemFields }) => itemFields.includes('priority'))} on.`,
    ),
  ];
}
