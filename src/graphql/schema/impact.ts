import type { ChangeKind, Impact, ItemChange, RequestImpact } from '../../review/impact.ts';
import { EDITORS } from '../access.ts';
import { builder, describedEnum } from '../builder.ts';
import { CheckResultType } from './check.ts';

const ChangeKindEnum = describedEnum<ChangeKind>('ChangeKind', 'What a change does to an item in one answer.', {
  ENTERS: 'It comes into the text.',
  LEAVES: 'It is no longer selected.',
  CUT: 'It is still selected, but now shortened, shortened further, or left out by a limit.',
  RESTORED: 'It was shortened, and is now whole or has more of its text.',
  REWORDED: 'It stays, with another text.',
});

const ItemChangeType = builder.objectRef<ItemChange>('ItemChange').implement({
  description: 'One item in one answer that changes.',
  extensions: EDITORS,
  fields: (t) => ({
    kind: t.expose('kind', { type: ChangeKindEnum, description: 'What happens to it.' }),
    itemId: t.exposeID('id', { description: "The item's id." }),
    label: t.exposeString('label', { description: "The item's label." }),
    message: t.exposeString('message', { description: 'Its verdict after the change.' }),
  }),
});

const RequestImpactType = builder.objectRef<RequestImpact>('RequestImpact').implement({
  description: 'How the answer to one request changes.',
  extensions: EDITORS,
  fields: (t) => ({
    agent: t.exposeID('agent', { nullable: true, description: 'The agent that asks.' }),
    check: t.exposeID('check', {
      nullable: true,
      description: "The check whose request it is; null for the agent's plain request, which names no page.",
    }),
    language: t.exposeString('language', {
      description: 'Its language. Further languages are listed only if they fare differently.',
    }),
    tokensBefore: t.exposeInt('tokensBefore', { description: 'The tokens of the text now.' }),
    tokensAfter: t.exposeInt('tokensAfter', { description: 'The tokens of the text after the change.' }),
    changes: t.expose('changes', { type: [ItemChangeType], description: 'The items that change.' }),
  }),
});

export const ImpactType = builder.objectRef<Impact>('Impact').implement({
  description: "What a change does to each agent's plain request and to the saved checks.",
  extensions: EDITORS,
  fields: (t) => ({
    requests: t.expose('requests', { type: [RequestImpactType], description: 'The requests whose answer changes.' }),
    brokenChecks: t.expose('broken', { type: [CheckResultType], description: 'The checks that would start to fail.' }),
    mendedChecks: t.expose('mended', { type: [CheckResultType], description: 'The checks that would start to pass.' }),
  }),
});
