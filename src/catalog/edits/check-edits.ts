import { z } from 'zod';
import { checkSchema } from '../check.ts';
import { name } from '../primitives.ts';
import { put, remove } from '../writes/change-set.ts';
import { defineEdit } from './edit.ts';
import { assertVersion } from './version.ts';

export const saveCheck = defineEdit(
  checkSchema.extend({ version: z.string().optional(), blocking: z.boolean().optional() }),
  (catalog, { version, ...given }) => {
    const current = catalog.checks.get(given.id);
    assertVersion(`The check "${given.id}"`, current, version);
    // A client that does not know of blocking must not switch it off.
    const check = { ...given, blocking: given.blocking ?? current?.blocking ?? false };
    return { changes: { checks: put([check]) }, subject: ['checks', check.id] };
  },
);

export const deleteCheck = defineEdit(z.strictObject({ id: name, version: z.string() }), (catalog, { id, version }) => {
  assertVersion(`The check "${id}"`, catalog.checks.get(id), version);
  return { changes: { checks: remove([id]) }, subject: ['checks', id] };
});
