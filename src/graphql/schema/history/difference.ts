import { type Difference, type DiffPart, partsOf } from '../../../review/diff.ts';
import { EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';

const DiffPartType = builder.objectRef<DiffPart>('DiffPart').implement({
  description: 'A stretch of text in a difference.',
  extensions: EDITORS,
  fields: (t) => ({
    text: t.exposeString('text', { description: 'The stretch.' }),
    added: t.exposeBoolean('added', { description: 'Only the later text has it.' }),
    removed: t.exposeBoolean('removed', { description: 'Only the earlier text has it.' }),
  }),
});

export const DifferenceType = builder.objectRef<Difference>('Difference').implement({
  description: 'One field that differs between two states of an object. A value that is not text is given as JSON.',
  extensions: EDITORS,
  fields: (t) => ({
    field: t.exposeString('field', { description: 'Its name.' }),
    language: t.exposeString('language', { nullable: true, description: 'Null for a field that all languages share.' }),
    draft: t.boolean({
      description: "It is a difference in the item's draft, and not in what is live.",
      resolve: ({ draft }) => draft ?? false,
    }),
    before: t.exposeString('before', { nullable: true, description: 'The earlier value.' }),
    after: t.exposeString('after', { nullable: true, description: 'The later value.' }),
    parts: t.field({ type: [DiffPartType], description: 'Both, word by word.', resolve: partsOf }),
  }),
});
