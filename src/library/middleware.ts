import type { LanguageModelMiddleware } from 'ai';
import { ScopewiseError } from '../catalog/errors.ts';
import { LIMITS } from '../catalog/limits.ts';
import type { ContextSource, SelectRequest } from './types.ts';

export type { ContextSource, SelectRequest };

type Params = Parameters<NonNullable<LanguageModelMiddleware['transformParams']>>[0]['params'];
type Messages = Params['prompt'];

/**
 * AI SDK middleware that appends an agent's context to the system prompt of each call, unless the agent's `push` is off.
 *
 * The task is the last user message, unless the request has one. A call's `providerOptions.scopewise` adds to the
 * request, such as the page that the user is on. If the select fails, so does the call: no model runs ungoverned.
 */
export function scopewiseMiddleware(
  source: ContextSource,
  request: SelectRequest & { readonly agent: string },
): LanguageModelMiddleware {
  return {
    specificationVersion: 'v3',
    async transformParams({ params: given }) {
      const { scopewise: ofCall = {}, ...providerOptions } = given.providerOptions ?? {};
      const params = given.providerOptions ? { ...given, providerOptions } : given;
      const stated = (part: object): object =>
        Object.fromEntries(Object.entries(part).filter(([, value]) => value !== undefined));
      const asked: SelectRequest = { task: lastUserText(params.prompt), ...stated(request), ...stated(ofCall) };
      if (asked.agent != null && (await source.agent(String(asked.agent)))?.push === false) return params;
      const context = await source.prompt(asked).catch((error) => Promise.reject(withoutItemNames(error)));
      return context ? { ...params, prompt: withContext(params.prompt, context) } : params;
    },
  };
}

/**
 * Takes the item names out of a strict request's error. The server names a missing restricted item to an editor's key,
 * and a failed call's error often reaches the user.
 */
function withoutItemNames(error: unknown): unknown {
  if (!(error instanceof ScopewiseError)) return error;
  const { warnings } = error.details;
  if (!Array.isArray(warnings) || !warnings.includes('ALWAYS_INCLUDE_UNAVAILABLE')) return error;
  const message = 'This request is strict, so no text is returned. An always-included item is not available to it.';
  return new ScopewiseError(error.code, message, { warnings });
}

/**
 * The text of the last user message. It is cut to the length that a task may have, so that a long message cannot fail
 * the call.
 */
function lastUserText(messages: Messages): string | undefined {
  const parts = messages.findLast((message) => message.role === 'user')?.content;
  return parts
    ?.flatMap((part) => (part.type === 'text' ? part.text : []))
    .join('\n')
    .slice(0, LIMITS.taskLength);
}

/** Some providers take only one system message, and only at the start. */
function withContext(messages: Messages, context: string): Messages {
  const firstOther = messages.findIndex(({ role }) => role !== 'system');
  const at = (firstOther < 0 ? messages.length : firstOther) - 1;
  const system = messages[at];
  return system?.role === 'system'
    ? messages.with(at, { ...system, content: system.content ? `${system.content}\n\n${context}` : context })
    : [{ role: 'system', content: context }, ...messages];
}
