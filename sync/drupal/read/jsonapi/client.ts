import { setTimeout } from 'node:timers/promises';
import pRetry from 'p-retry';
import { ScopewiseError } from '../../../../src/catalog/errors.ts';
import { languageCode } from '../../../../src/catalog/primitives.ts';
import { DRUPAL_LIMITS } from '../../limits.ts';

export interface JsonApiSettings {
  /** The API's root, such as `https://example.com/jsonapi`. */
  url: string;
  /** The value of the Authorization header. */
  authorization?: string;
  /** The time-out of each request. */
  timeoutMs: number;
  retries: number;
}

export interface Answer {
  status: number;
  /** The parsed body, or undefined if the answer is not JSON. */
  body: unknown;
  /** The language that Drupal chose for the request, if the answer says. */
  language: string | undefined;
}

const RETRIED_STATUSES = [408, 429, 500, 502, 503, 504];
const REDIRECTS = 5;
const FIRST_BACKOFF_MS = 250;
const LONGEST_WAIT_MS = 60_000;

export const jsonApiFailure = (cause: string): ScopewiseError =>
  new ScopewiseError('SYNC_FAILED', `${cause} Nothing was changed.`);

/** A failure that may not happen again, so the request is retried. */
class TransientFailure extends Error {
  constructor(
    message: string,
    readonly waitMs: number = 0,
  ) {
    super(message);
  }
}

const isWorthWaiting = (error: Error): error is TransientFailure =>
  error instanceof TransientFailure && error.waitMs <= LONGEST_WAIT_MS;

/** A GET with a time-out and retries. It never leaves the origin of `url`, so the credentials do not either. */
export async function getJson(url: URL, settings: JsonApiSettings, language?: string): Promise<Answer> {
  try {
    return await pRetry(() => attempt(url, settings, language), {
      retries: settings.retries,
      minTimeout: FIRST_BACKOFF_MS,
      randomize: true,
      shouldRetry: isWorthWaiting,
      // This is called for a failure that is not retried too, and a timer would keep the process alive.
      onFailedAttempt: (error) =>
        isWorthWaiting(error) && error.retriesLeft > 0 ? setTimeout(error.waitMs) : undefined,
    });
  } catch (error) {
    throw error instanceof TransientFailure ? jsonApiFailure(`${url.origin}${url.pathname} ${error.message}.`) : error;
  }
}

async function attempt(first: URL, { authorization, timeoutMs }: JsonApiSettings, language?: string): Promise<Answer> {
  // Node would send "Accept-Language: *", for which Drupal's browser detection picks any of the site's languages.
  const headers = {
    accept: 'application/vnd.api+json',
    ...(language && { 'accept-language': language }),
    ...(authorization && { authorization }),
  };
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    for (let url = first, hops = 0; ; hops++) {
      const response = await fetch(url, { headers, signal, redirect: 'manual' });
      const location = response.status >= 300 && response.status < 400 ? response.headers.get('location') : null;
      if (location === null) return await answerOf(response);
      await response.body?.cancel();
      url = new URL(location, url);
      if (url.origin !== first.origin)
        throw jsonApiFailure(
          `${first.origin} redirects to ${url.origin}, and credentials go only to the configured origin. If that is the site, configure it instead.`,
        );
      if (hops === REDIRECTS)
        throw jsonApiFailure(`${first.origin}${first.pathname} redirects more than ${REDIRECTS} times.`);
    }
  } catch (error) {
    if (error instanceof ScopewiseError || error instanceof TransientFailure) throw error;
    // Only the error's code is reported, since its message could repeat a header with credentials.
    const { cause, name } = error as Error & { cause?: { code?: string } };
    throw new TransientFailure(
      signal.aborted ? `did not answer within ${timeoutMs / 1000} s` : `could not be read (${cause?.code ?? name})`,
    );
  }
}

async function answerOf(response: Response): Promise<Answer> {
  const { status, headers } = response;
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
    size += chunk.length;
    if (size > DRUPAL_LIMITS.responseBytes)
      throw jsonApiFailure(`An answer is larger than the limit of ${DRUPAL_LIMITS.responseBytes / 2 ** 20} MiB.`);
    chunks.push(chunk);
  }
  if (RETRIED_STATUSES.includes(status)) {
    const waitMs = retryAfterMs(headers.get('retry-after') ?? '');
    throw new TransientFailure(
      `answered ${status}${waitMs > 0 ? `, and asked to wait ${Math.ceil(waitMs / 1000)} s` : ''}`,
      waitMs,
    );
  }
  return {
    status,
    language: languageCode.safeParse(headers.get('content-language')).data,
    body: headers.get('content-type')?.includes('json')
      ? JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)))
      : undefined,
  };
}

/** The header gives seconds or a date. */
const retryAfterMs = (header: string): number =>
  Math.max(0, /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now() || 0);
