export const SETTINGS = 'ai_context.settings';
export const AGENTS = 'ai_context.agents';
export const CONSUMERS = 'ai_context.consumers';
export const CONSUMER_TYPE = 'ai_context.consumer_type_settings.';
export const SCOPE_SETTINGS = 'ai_context.scope_settings.';

// Only the oldest release has these three.
export const CONFIG_ITEM = 'ai_context.ai_context.';
export const AGENT_POOLS = 'ai_context.agent_pools';
export const GLOBAL_CONTEXT = 'ai_context.global_context';

export const AGENT_LABEL = 'ai_agents.ai_agent.';
export const LANGUAGE = 'language.entity.';
export const MAPPINGS = 'language.mappings';
export const NEGOTIATION = 'language.negotiation';
export const ROLE = 'user.role.';
export const SITE = 'system.site';

/** Drupal has no object of this name. Under it we store the values that the site uses in place of its stored ones. */
export const OVERRIDES = 'scopewise.overrides';

/** A name that ends in a dot is a prefix. */
const matches = (names: readonly string[], name: string): boolean =>
  names.some((known) => (known.endsWith('.') ? name.startsWith(known) : name === known));

const KEPT = [SETTINGS, AGENTS, CONSUMERS, CONSUMER_TYPE, SCOPE_SETTINGS];

/** The config that is read. No other is ever opened, since it may have secrets. */
export const READ_CONFIG = [
  ...KEPT,
  CONFIG_ITEM,
  AGENT_POOLS,
  GLOBAL_CONTEXT,
  AGENT_LABEL,
  LANGUAGE,
  MAPPINGS,
  NEGOTIATION,
  ROLE,
  SITE,
];

export const isRead = (name: string): boolean => matches(READ_CONFIG, name);

/**
 * Whether we store the whole config object, in order to write it back. Of the other objects we store only the values
 * that we use.
 */
export const isKept = (name: string): boolean => name === OVERRIDES || matches(KEPT, name);

/** The objects under a prefix, by the rest of their names. */
export const under = <Value>(objects: ReadonlyMap<string, Value>, prefix: string): [string, Value][] =>
  [...objects]
    .filter(([name]) => name.startsWith(prefix))
    .map(([name, value]): [string, Value] => [name.slice(prefix.length), value])
    .sort(([a], [b]) => (a < b ? -1 : 1));
