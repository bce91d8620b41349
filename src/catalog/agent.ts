import { z } from 'zod';
import { distinct, isUuid, itemReference, label, name, scopeValues } from './primitives.ts';
import { limitSchemas } from './settings.ts';

/** One may wait for its item. A label would wait for ever, and a never include would silently do nothing. */
const references = distinct(
  itemReference.refine(
    (reference) => /^([1-9]\d*$|[a-z]+:)/.test(reference) || isUuid(reference),
    'Name an item by its id or UUID.',
  ),
).default([]);

export const agentSchema = z
  .strictObject({
    id: name,
    label: label.optional(),
    mode: limitSchemas.mode.nullable().default(null),
    maxTokens: limitSchemas.maxTokens.nullable().default(null),
    maxGlobalItems: limitSchemas.maxGlobalItems.nullable().default(null),
    maxItems: limitSchemas.maxItems.nullable().default(null),
    overflow: limitSchemas.overflow.nullable().default(null),
    subscriptions: scopeValues.default({}),
    alwaysInclude: references,
    neverInclude: references,
    /** Whether context is added to the agent's prompt unasked. It can ask for context either way. */
    push: z.boolean().default(true),
  })
  .transform((agent) => ({ ...agent, label: agent.label ?? agent.id }));

/** A consumer of context. A limit that is null comes from the settings. */
export type Agent = Readonly<z.output<typeof agentSchema>>;
