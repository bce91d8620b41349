import { z } from 'zod';
import { givenAgentSchema } from '../agent.ts';
import { checkSchema } from '../check.ts';
import { itemFieldsSchema, wordingSchema } from '../item.ts';
import { dictionary, integer, languageCode, scopeId, scopeLists, uuid } from '../primitives.ts';
import { scopeSettingsSchema } from '../scope.ts';
import { settingsSchema } from '../settings.ts';
import { fileDraftSchema } from './draft.ts';

export const FORMAT = 1;

const translationSchema = wordingSchema
  .extend({ published: z.boolean().optional(), archived: z.boolean().default(false) })
  .refine(
    ({ published, archived }) => !(published && archived),
    'A translation cannot be both published and archived.',
  );

const itemSchema = itemFieldsSchema.partial().extend({
  id: z
    .preprocess((id: number | string) => (typeof id === 'string' && /^\d+$/.test(id) ? Number(id) : id), integer(1))
    .optional(),
  uuid: uuid.optional(),
  // An empty list is kept, since it is how a file names a restriction that it lifts.
  scope: scopeLists.optional(),
  exclude: scopeLists.optional(),
  language: languageCode.optional(),
  translations: dictionary(languageCode, translationSchema),
  draft: fileDraftSchema.optional(),
});

export const catalogFileSchema = z.strictObject(
  {
    format: z.literal(FORMAT, `This release reads format ${FORMAT}.`).optional(),
    settings: settingsSchema.partial().default({}),
    scopes: dictionary(scopeId, scopeSettingsSchema).default({}),
    items: z.array(itemSchema).default([]),
    /** Their ids are not given to other items. */
    deletedItems: z.array(z.strictObject({ id: integer(1), uuid })).default([]),
    agents: z.array(givenAgentSchema).default([]),
    checks: z.array(checkSchema).default([]),
  },
  {
    error: ({ code }) =>
      code === 'invalid_type' ? 'Expected a catalog: a map with keys such as items and agents.' : undefined,
  },
);

/** A whole catalog as one document, as people write it. */
export type CatalogFile = z.input<typeof catalogFileSchema>;
export type ParsedCatalogFile = z.output<typeof catalogFileSchema>;
export type FileItem = z.output<typeof itemSchema>;
