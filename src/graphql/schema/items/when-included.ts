import type { WhenIncluded } from '../../../review/when-included.ts';
import { EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';
import { ReasonEnum } from '../enums.ts';

const AgentReasonType = builder.objectRef<WhenIncluded['agents'][number]>('Prospect').implement({
  description: 'An agent that can get an item.',
  extensions: EDITORS,
  fields: (t) => ({
    agent: t.exposeID('agent', { description: "The agent's id." }),
    reason: t.expose('reason', {
      type: ReasonEnum,
      description: 'The reason for which the agent would get the item. If there are several, the most certain one.',
    }),
  }),
});

export const WhenIncludedType = builder.objectRef<WhenIncluded>('Outlook').implement({
  description:
    "When an item is included, and for which agents. It assumes a request that passes the item's filters, and room in the budget.",
  extensions: EDITORS,
  fields: (t) => ({
    sentence: t.exposeString('sentence', {
      description: 'When the item is included, as a sentence to show to a person.',
    }),
    agents: t.expose('agents', { type: [AgentReasonType], description: 'The agents that can get the item.' }),
  }),
});
