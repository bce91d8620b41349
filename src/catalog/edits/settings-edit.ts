import { z } from 'zod';
import { valueAt } from '../../common/field-paths.ts';
import { patched } from '../../common/records.ts';
import { settingsSchema } from '../settings.ts';
import { byGiving } from '../writes/restriction.ts';
import { defineEdit } from './edit.ts';
import { assertVersion } from './version.ts';

export const updateSettings = defineEdit(
  settingsSchema.omit({ postUpdated: true }).partial().extend({ version: z.string() }),
  (catalog, { version, ...given }) => {
    assertVersion('The set of settings', catalog.settings, version);
    return {
      changes: { settings: patched(catalog.settings, given) },
      names: byGiving(({ path }) => valueAt(given, path) !== undefined),
    };
  },
);
