import { z } from 'zod';
import { parseInput } from '../../catalog/parse-input.ts';
import { integer } from '../../catalog/primitives.ts';

/** A model that chooses conditional children, behind an OpenAI-compatible endpoint. */
export interface ChooserModel {
  /** What comes before `/chat/completions`, such as `https://api.openai.com/v1`. */
  readonly url: string;
  readonly model: string;
  readonly apiKey?: string | undefined;
  /** How long a select waits for the model, in milliseconds. By default 5,000. */
  readonly timeoutMs?: number | undefined;
}

const url = z
  .url({ protocol: /^https?$/, error: 'Expected the URL of an endpoint, such as https://host/v1.', abort: true })
  .refine(
    (given) => !new URL(given).username && !new URL(given).password,
    'Give a secret as the API key, not in the URL.',
  );
const model = z.string('Expected the name of a model.').min(1);

export const chooserModelSchema = z.strictObject({
  url,
  model,
  apiKey: z.string().optional(),
  timeoutMs: integer(1).optional(),
});

const variablesSchema = z.object({
  SCOPEWISE_CHOOSER_URL: url,
  SCOPEWISE_CHOOSER_MODEL: model,
  SCOPEWISE_CHOOSER_API_KEY: z.string().optional(),
  SCOPEWISE_CHOOSER_TIMEOUT_MS: z.coerce.number().pipe(integer(1)).optional(),
});

export const CHOOSER_VARIABLE_NAMES: readonly string[] = Object.keys(variablesSchema.shape);

/**
 * Reads the chooser from environment variables, or gives undefined if none is set. An empty variable counts as unset.
 */
export function readChooserModel(env: Readonly<Record<string, string | undefined>>): ChooserModel | undefined {
  const given = Object.entries(env).filter(([name, value]) => CHOOSER_VARIABLE_NAMES.includes(name) && value);
  if (given.length === 0) return undefined;
  const variables = parseInput(variablesSchema, Object.fromEntries(given), 'BAD_CONFIGURATION');
  return {
    url: variables.SCOPEWISE_CHOOSER_URL,
    model: variables.SCOPEWISE_CHOOSER_MODEL,
    apiKey: variables.SCOPEWISE_CHOOSER_API_KEY,
    timeoutMs: variables.SCOPEWISE_CHOOSER_TIMEOUT_MS,
  };
}
