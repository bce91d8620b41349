import type { Bucket } from '../../catalog/buckets.ts';
import type { InclusionMode, Status, SubcontextType } from '../../catalog/item.ts';
import type { Overflow, SelectionMode } from '../../catalog/settings.ts';
import type { Outcome, Reason } from '../../selection/reasons.ts';
import { describedEnum } from '../builder.ts';

export const ModeEnum = describedEnum<SelectionMode>(
  'SelectionMode',
  'How much comes in. Each mode adds to the one before.',
  {
    MINIMAL: 'Global, always-included and guaranteed items, and those that match a subscription.',
    RELEVANT: 'Also items that match the language, section, entity type or terms of the request.',
    BROAD: 'Also any other item that passes its filters, to fill the budget.',
  },
);

export const OverflowEnum = describedEnum<Overflow>('Overflow', 'What happens to an item that does not fit.', {
  SHORTEN: 'It is cut to fit, and ends the text.',
  SKIP: 'It is left out, and smaller items may follow.',
});

export const StatusEnum = describedEnum<Status>('Status', 'The state of one translation.', {
  DRAFT: 'Not published yet.',
  PUBLISHED: 'It can be delivered.',
  ARCHIVED: 'Withdrawn, and kept.',
});

export const InclusionModeEnum = describedEnum<InclusionMode>(
  'InclusionMode',
  'What passing its filters does for an item.',
  {
    RANKED: 'It becomes eligible, and competes with other items for the budget.',
    GUARANTEED_WHEN_RELEVANT: 'If its narrowest filter matches, it goes in ahead of every ranked item, in every mode.',
  },
);

export const SubcontextTypeEnum = describedEnum<SubcontextType>('SubcontextType', 'When a child follows its parent.', {
  REQUIRED: 'Whenever the parent is in the text.',
  CONDITIONAL: 'Only if the request lists it, or its task calls for it.',
});

export const OutcomeEnum = describedEnum<Outcome>('Outcome', 'What became of an item.', {
  DELIVERED: 'It is in the text, whole.',
  SHORTENED: 'It is in the text, cut to fit.',
  OMITTED: 'A bucket took it, but a limit left it out.',
  EXCLUDED: 'No bucket took it.',
});

export const BucketEnum = describedEnum<Bucket>('Bucket', 'The groups in which items enter the text, in that order.', {
  GLOBAL: 'Global items, up to the Global limit.',
  ALWAYS_INCLUDE: 'Items that the agent or the request always includes.',
  EXACT_MATCH: 'Items that are guaranteed when relevant, and match.',
  SCOPE_SCORED: 'Items that match a subscription, highest score first.',
  SITUATIONAL: 'In Relevant and Broad mode: items that match the page or language.',
  BROAD_FILL: 'In Broad mode: whatever else passes its filters.',
  SUBCONTEXT: 'Children that no other bucket took. Each follows its parent directly.',
});

export const ReasonEnum = describedEnum<Reason>('Reason', 'What decided a verdict.', {
  GLOBAL_ITEM: 'It is Global.',
  ALWAYS_INCLUDE: 'The agent or the request always includes it.',
  GUARANTEED: 'It is guaranteed when relevant, and matches.',
  SUBSCRIPTION_MATCH: 'It has a subscribed value.',
  SITUATIONAL_MATCH: 'It matches the page or language.',
  BROAD_FILL: 'Broad mode filled the budget with it.',
  REQUIRED_CHILD: 'It is required subcontext of an item in the text.',
  CHOSEN_CHILD: 'It is conditional subcontext of an item in the text, and was chosen.',
  TOKEN_LIMIT: 'It did not fit the budget.',
  ITEM_LIMIT: '`maxItems` was reached before it.',
  UNPUBLISHED: 'The translation used is not published.',
  NO_ACCESS: 'No role of the request may view it.',
  NEVER_INCLUDE: 'The agent or the request never includes it.',
  SCOPE_UNKNOWN: 'Its scope was lost in a Drupal export.',
  FILTER_VETO: 'One of its exclude values matches.',
  FILTER_MISMATCH: 'In one of its filters, no include value matches.',
  GLOBAL_LIMIT: 'It is Global, and past the Global limit.',
  GROUP_LIMIT: 'Its bucket had 100 items before it.',
  NOT_MATCHED: 'Nothing brings it in, in this mode.',
  SUBCONTEXT_DISABLED: 'Its kind of subcontext is switched off.',
  PARENT_NOT_DELIVERED: 'Its parent is not in the text.',
  NOT_CHOSEN: 'It is conditional subcontext, and was not chosen.',
});
