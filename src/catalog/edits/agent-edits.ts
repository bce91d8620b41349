import { z } from 'zod';
import { valueAt } from '../../common/field-paths.ts';
import { patched } from '../../common/records.ts';
import { agentSchema } from '../agent.ts';
import { InvalidInput } from '../errors.ts';
import { parseInput } from '../parse-input.ts';
import { name } from '../primitives.ts';
import { put, remove } from '../writes/change-set.ts';
import { byGiving } from '../writes/restriction.ts';
import { defineEdit } from './edit.ts';
import { assertVersion } from './version.ts';

export const saveAgent = defineEdit(
  z.looseObject({ id: name, version: z.string().optional() }),
  (catalog, { version, ...given }) => {
    const current = catalog.agents.get(given.id);
    assertVersion(`The agent "${given.id}"`, current, version);
    const agent = parseInput(agentSchema, patched<object>(current ?? {}, given));
    // An import may have left the agent naming an item that has not arrived, and that may stay. An editor who adds such
    // a reference has made a mistake.
    const problems = (['alwaysInclude', 'neverInclude'] as const).flatMap((list) =>
      agent[list].flatMap((reference, index) =>
        catalog.item(reference) || current?.[list].includes(reference)
          ? []
          : { path: [list, index], message: `There is no item "${reference}".` },
      ),
    );
    if (problems.length > 0) throw new InvalidInput(problems);
    return {
      changes: { agents: put([agent]) },
      subject: ['agents', agent.id],
      names: byGiving(({ path }) => valueAt(given, path) !== undefined),
    };
  },
);

export const deleteAgent = defineEdit(z.strictObject({ id: name, version: z.string() }), (catalog, { id, version }) => {
  assertVersion(`The agent "${id}"`, catalog.agents.get(id), version);
  return { changes: { agents: remove([id]) }, subject: ['agents', id] };
});
