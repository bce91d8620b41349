import { z } from 'zod';
import { loadAvailable } from '../../selection/available.ts';
import { id, ids, situation } from './arguments.ts';
import { guidanceOf, guidanceSchema, NOT_AVAILABLE } from './results.ts';
import { defineTool } from './tool.ts';

const OMITTED_AT_MOST = 200;

export const loadContextItems = defineTool({
  name: 'load_context_items',
  title: 'Load context items',
  description:
    'Fetches the text of items by id, with any items that must go with them. Take the ids from list_context_items or from the offers of get_relevant_context, and give the same page, content and language as you did there. The text fits your token budget, most important item first; if one did not fit, load it alone.',
  input: z.strictObject({ ids: ids.min(1).describe('The ids of the items.'), ...situation }),
  output: guidanceSchema.extend({
    notLoaded: z.array(z.object({ id, message: z.string() })).describe('What is not in the text, and why.'),
  }),

  async run(consumer, snapshot, { ids: given, ...args }) {
    const selection = await consumer.backend.deliver(
      consumer.key,
      snapshot,
      consumer.request(snapshot, args),
      (from, request, options) => loadAvailable(from, request, given.map(String), options),
    );
    const unavailable = [...new Set(given)].filter((one) => !selection.explain(String(one)));
    const omitted = selection.verdicts(selection.absences.omitted).slice(0, OMITTED_AT_MOST);
    return {
      ...guidanceOf(selection),
      notLoaded: [
        ...unavailable.map((one) => ({ id: one, message: NOT_AVAILABLE })),
        ...omitted.map(({ item, message }) => ({ id: item.id, message })),
      ],
    };
  },

  asText: ({ text, notLoaded }) =>
    [text, notLoaded.length > 0 && `Not loaded: ${JSON.stringify(notLoaded)}`].filter(Boolean).join('\n\n'),
});
