import type { Impact } from '../../../review/impact/impact.ts';
import type { ChangeKind, ItemChange, RequestImpact } from '../../../review/impact/request-impact.ts';
import { EDITORS } from '../../access.ts';
import { builder, describedEnum } from '../../builder.ts';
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
      description: 'The check whose request it is; null for a plain request, and for one that fits a changed item.',
    }),
    request: t.string({
      description: 'The `SelectRequest`, as JSON. `example` stands wherever any name would do.',
      resolve: ({ request }) => JSON.stringify(request),
    }),
    summary: t.exposeString('summary', {
      description: 'Its page, entity, attributes and roles in a few words. Empty if it names none.',
    }),
    language: t.exposeString('language', {
      description: 'Its language. Further languages are listed only if they fare differently.',
    }),
    tokensBefore: t.exposeInt('tokensBefore', { description: 'The tokens of the text now.' }),
    tokensAfter: t.exposeInt('tokensAfter', { description: 'The tokens of the text after the change.' }),
    changes: t.expose('changes', {
      type: [ItemChangeType],
      description:
        "The items that change. A request that fits an item lists only what its agent's plain requests do not.",
    }),
  }),
});

export const ImpactType = builder.objectRef<Impact>('Impact').implement({
  description:
    "What a change does to each agent's plain request, to requests that fit the changed items, and to the checks.",
  extensions: EDITORS,
  fields: (t) => ({
    requests: t.expose('requests', { type: [RequestImpactType], description: 'The requests whose answer changes.' }),
    itemsLeftOut: t.exposeInt('itemsLeftOut', {
      description: 'For how many affected items no fitting request was asked, or not all, as the change is too large.',
    }),
    brokenChecks: t.expose('broken', { type: [CheckResultType], description: 'The checks that would start to fail.' }),
    mendedChecks: t.expose('mended', { type: [CheckResultType], description: 'The checks that would start to pass.' }),
  }),
});
