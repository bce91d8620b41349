import type { Translation } from '../../../catalog/item.ts';
import type { EveryField } from '../../../common/every-field.ts';

import type { Block } from '../../../selection/snapshot/entry.ts';
import { ANY_KEY, EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';
import { StatusEnum } from '../enums.ts';

export const TranslationType = builder.objectRef<Block>('Translation').implement({
  description: "An item's text in one language.",
  extensions: ANY_KEY,
  fields: (t) =>
    ({
      language: t.exposeString('language', { description: "The translation's language code." }),
      label: t.string({
        description: "The item's title in this language.",
        resolve: ({ translation }) => translation.label,
      }),
      purpose: t.string({
        description: 'A short note on when the guidance applies. It goes into the prompt.',
        resolve: ({ translation }) => translation.purpose,
      }),
      content: t.string({
        description: 'The guidance, in Markdown.',
        resolve: ({ translation }) => translation.content,
      }),
      description: t.string({
        description: 'A note for editors, which never goes into a prompt.',
        extensions: EDITORS,
        resolve: ({ translation }) => translation.description,
      }),
      status: t.field({
        type: StatusEnum,
        description: 'Whether the translation is a draft, published or archived. Only a published one is delivered.',
        resolve: ({ translation }) => translation.status,
      }),
      tokens: t.int({
        description:
          'The tokens that the translation takes from a budget when it is delivered whole, with its id, label and purpose.',
        resolve: ({ counts }) => counts.whole,
      }),
    }) satisfies EveryField<Translation, never, 'language' | 'tokens'>,
});
