import type { Block } from '../../../selection/snapshot/entry.ts';
import { ANY_KEY, EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';
import { StatusEnum } from '../enums.ts';

export const TranslationType = builder.objectRef<Block>('Translation').implement({
  description: "An item's text in one language.",
  extensions: ANY_KEY,
  fields: (t) => ({
    language: t.exposeString('language', { description: 'Its language code.' }),
    label: t.string({ description: 'Its title.', resolve: ({ translation }) => translation.label }),
    purpose: t.string({
      description: 'When it applies. It goes into the prompt.',
      resolve: ({ translation }) => translation.purpose,
    }),
    content: t.string({ description: 'The guidance, in Markdown.', resolve: ({ translation }) => translation.content }),
    description: t.string({
      description: 'A note for editors, which never goes into a prompt.',
      extensions: EDITORS,
      resolve: ({ translation }) => translation.description,
    }),
    status: t.field({
      type: StatusEnum,
      description: 'Only a published text is delivered.',
      resolve: ({ translation }) => translation.status,
    }),
    tokens: t.int({ description: 'What its whole block takes of a budget.', resolve: ({ counts }) => counts.whole }),
  }),
});
