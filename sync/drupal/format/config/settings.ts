import { limitSchemas, type Settings, settingsSchema } from '../../../../src/catalog/settings.ts';
import { type ConfigKeys, flagKey, MODE_NAMES, numberKey, orNull, textKey } from './keys.ts';

const { shape } = settingsSchema;

export type ModuleSettings = Pick<
  Settings,
  | 'maxGlobalItems'
  | 'maxItems'
  | 'maxTokens'
  | 'mode'
  | 'prefix'
  | 'usageTracking'
  | 'usageMaxRecords'
  | 'usageMaxAge'
  | 'subcontext'
  | 'conditionalSubcontext'
  | 'conditionalMaxParents'
>;

/** `ai_context.settings`, in Drupal's order. */
export const SETTINGS_KEYS: ConfigKeys<ModuleSettings> = {
  maxGlobalItems: numberKey(shape.maxGlobalItems, 'max_global_items'),
  maxItems: orNull(numberKey(limitSchemas.maxItems, 'max_items', 'max_context_items')),
  maxTokens: numberKey(shape.maxTokens, 'max_tokens'),
  mode: { names: ['selection_mode'], read: (at) => at.oneOf(MODE_NAMES), write: (mode) => mode.toLowerCase() },
  prefix: textKey(shape.prefix, 'context_prefix'),
  usageTracking: flagKey('usage_tracking_enabled'),
  usageMaxRecords: numberKey(shape.usageMaxRecords, 'usage_max_records'),
  usageMaxAge: numberKey(shape.usageMaxAge, 'usage_max_age'),
  subcontext: flagKey('subcontext_enabled'),
  conditionalSubcontext: flagKey('conditional_subcontext_enabled'),
  conditionalMaxParents: numberKey(shape.conditionalMaxParents, 'conditional_max_parents'),
};
