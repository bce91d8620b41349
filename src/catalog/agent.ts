import { z } from 'zod';
import { distinct, isUuid, itemReference, label, name, scopeValues } from './primitives.ts';
import { limitSchemas } from './settings.ts';

/** A reference may wait for an item that has not arrived. A label would never bind, so it is refused. */
const references = distinct(
  itemReference.refine(
    (reference) => /^([1-9]\d*$|[a-z]+:)/.test(reference) || isUuid(reference),
    'Name an item by its id or UUID.',
  ),
);

/** An agent as it is written. A list of items that is left out stays undefined, since only a given one names its restriction. */
export const givenAgentSchema = z.strictObject({
  id: name,
  label: label.optional(),
  mode: limitSchemas.mode.nullable().default(null),
  maxTokens: limitSchemas.maxTokens.nullable().default(null),
  maxGlobalItems: limitSchemas.maxGlobalItems.nullable().default(null),
  maxItems: limitSchemas.maxItems.nullable().default(null),
  overflow: limitSchemas.overflow.nullable().default(null),
  subscriptions: scopeValues.default({}),
  alwaysInclude: references.optional(),
  neverInclude: references.optional(),
  /** Whether context is added to the agent's prompt unasked. It can ask for context either way. */
  push: z.boolean().default(true),
});

type GivenAgent = z.output<typeof givenAgentSchema>;

export const completeAgent = (agent: GivenAgent): Agent => ({
  ...agent,
  label: agent.label ?? agent.id,
  alwaysInclude: agent.alwaysInclude ?? [],
  neverInclude: agent.neverInclude ?? [],
});

export const agentSchema = givenAgentSchema.transform(completeAgent);

/** A consumer of context. A limit that is null comes from the settings. */
export type Agent = Readonly<Required<GivenAgent>>;
