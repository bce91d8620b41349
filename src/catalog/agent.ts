import { z } from 'zod';
import { distinct, itemReference, label, name, scopeValues } from './primitives.ts';
import { limitSchemas } from './settings.ts';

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
    alwaysInclude: distinct(itemReference).default([]),
    neverInclude: distinct(itemReference).default([]),
    /** Whether context is added to the agent's prompt unasked. It can ask for context either way. */
    push: z.boolean().default(true),
  })
  .transform((agent) => ({ ...agent, label: agent.label ?? agent.id }));

/** A consumer of context. A limit that is null comes from the settings. */
export type Agent = Readonly<z.output<typeof agentSchema>>;
