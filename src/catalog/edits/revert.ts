import { mapValues, own } from '../../common/records.ts';
import { withDraft, withEdits } from '../draft.ts';
import { InvalidInput } from '../errors.ts';
import { fieldsOf, type Item, wordingOf } from '../item.ts';
import { defineEdit, type EditPlanner } from './edit.ts';
import { resolveReferences } from './item-references.ts';
import { inFields, itemAt, itemTarget, publishFlag, saving } from './item-target.ts';
import { published, withoutDrafts } from './publishing.ts';

/**
 * The edit that brings back a revision's fields and texts. Later translations stay, and when it is published, a text
 * that was published neither then nor now is left alone. A waiting draft stays then too, as under any other
 * live change. A revision's number names no restriction, so only the
 * publication that `publish` asks for counts as named.
 */
export const revertTo = (earlier: Item): EditPlanner =>
  defineEdit(
    itemTarget.extend({ publish: publishFlag }),
    (catalog, input) => {
      const item = itemAt(catalog, input);
      if (item.uuid !== earlier.uuid)
        throw new InvalidInput([{ path: ['revision'], message: 'This is a revision of another item.' }]);
      const wasOrIsLive = (language: string): boolean =>
        [earlier, item].some(({ translations }) => own(translations, language)?.status === 'PUBLISHED');
      const texts = Object.entries(earlier.translations).filter(
        ([language]) => !input.publish || wasOrIsLive(language),
      );
      const languages = texts.map(([language]) => language);
      const drafted = withEdits(input.publish ? withDraft(item, []) : withoutDrafts(item, languages), {
        fields: resolveReferences(catalog, fieldsOf(earlier)),
        translations: mapValues(Object.fromEntries(texts), wordingOf),
      });
      return {
        ...saving(input.publish ? { ...published(drafted, languages), draft: item.draft } : drafted),
        names: ({ restriction }) => restriction.path[0] === 'translations',
      };
    },
    inFields,
  );
