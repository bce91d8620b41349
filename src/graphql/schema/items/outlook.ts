import type { WhenIncluded } from '../../../review/when-included.ts';
import { EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';
import { ReasonEnum } from '../enums.ts';

const ProspectType = builder.objectRef<WhenIncluded['agents'][number]>('Prospect').implement({
  description: 'An agent that can get an item.',
  extensions: EDITORS,
  fields: (t) => ({
    agent: t.exposeID('agent', { description: "The agent's id." }),
    reason: t.expose('reason', { type: ReasonEnum, description: 'The surest way in which the item comes in.' }),
  }),
});

export const OutlookType = builder.objectRef<WhenIncluded>('Outlook').implement({
  description: 'When an item is included, given a page that suits it and room in the budget.',
  extensions: EDITORS,
  fields: (t) => ({
    sentence: t.exposeString('sentence', { description: 'All of it, for a person.' }),
    agents: t.expose('agents', { type: [ProspectType], description: 'The agents that can get it.' }),
  }),
});
