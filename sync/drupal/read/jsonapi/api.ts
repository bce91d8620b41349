import { z } from 'zod';
import { describeProblem, type Path } from '../../../../src/catalog/errors.ts';
import { isUuid } from '../../../../src/catalog/primitives.ts';
import { ITEM_TYPE } from '../../format/content/read-item.ts';
import { DRUPAL_LIMITS } from '../../limits.ts';
import { type Answer, getJson, type JsonApiSettings, jsonApiFailure } from './client.ts';
import { type Resource, resourceSchema } from './resource.ts';

const link = z.object({ href: z.string() });

const indexSchema = z.object({
  links: z.record(z.string(), z.unknown()),
  meta: z.object({ links: z.object({ me: z.unknown().optional() }).optional() }).optional(),
});

const pageSchema = z.object({
  data: z.array(resourceSchema),
  links: z.object({ next: link.nullish() }),
  meta: z.object({ omitted: z.object({ links: z.record(z.string(), link) }).optional() }).optional(),
});

/** The items in one language: those that were shown, and the UUIDs of those that the account may not see. */
export interface Listing {
  shown: Resource[];
  omitted: string[];
  /** The language that Drupal says it is in, if it says. */
  language: string | undefined;
}

interface ListRequest {
  prefix: string;
  /** The language to ask for. Drupal may answer in another. */
  language: string;
  /** Says, after the first page, whether to read the rest of a listing in that language. */
  isWanted(language: string | undefined): boolean;
  onPage(count: number): void;
}

const SWITCHED_OFF =
  'This site does not serve context items over JSON:API: later releases switch that off. Sync through Drush instead.';

/** The items of a site's JSON:API. */
export class ItemApi {
  static async connect(settings: JsonApiSettings): Promise<ItemApi> {
    const { links } = await signIn(settings);
    // The name ends in the bundle, which is "default" in the older releases.
    const type = Object.keys(links).find((name) => name.startsWith(`${ITEM_TYPE}--`));
    if (!type) throw jsonApiFailure(SWITCHED_OFF);
    return new ItemApi(settings, encodeURIComponent(type.slice(`${ITEM_TYPE}--`.length)));
  }

  private constructor(
    private readonly settings: JsonApiSettings,
    private readonly bundle: string,
  ) {}

  /**
   * Lists the items under a language prefix, or gives `NOT_FOUND` if the site lacks the prefix. It uses no filter,
   * since for most accounts any filter empties the list.
   */
  async list({ prefix, language, isWanted, onPage }: ListRequest): Promise<Listing | 'NOT_FOUND' | 'UNWANTED'> {
    const listing: Listing = { shown: [], omitted: [], language: undefined };
    const asked = new Set<string>();
    for (let query: string | undefined = '?sort=drupal_internal__id'; query !== undefined; ) {
      const url = this.url(prefix, query);
      if (asked.has(query) || asked.size === DRUPAL_LIMITS.pages)
        throw jsonApiFailure(`The pages of ${url.pathname} do not end.`);
      asked.add(query);
      const answer = await getJson(url, this.settings, language);
      if (answer.status === 404 && asked.size === 1) {
        if (prefix) return 'NOT_FOUND';
        throw jsonApiFailure(SWITCHED_OFF);
      }
      const { data, links, meta } = bodyOf(answer, pageSchema, url, this.settings);
      if (asked.size === 1) {
        if (!isWanted(answer.language)) return 'UNWANTED';
        listing.language = answer.language;
      }
      listing.shown.push(...data);
      listing.omitted.push(
        ...Object.values(meta?.omitted?.links ?? {}).flatMap(({ href }) => href.split(/[/?]/).filter(isUuid).slice(-1)),
      );
      onPage(data.length);
      // Only the query is taken: behind a proxy the link may name any host. An empty page can have a next one.
      query = links.next ? /\?[^#]*|$/.exec(links.next.href)?.[0] : undefined;
    }
    return listing;
  }

  /**
   * Asks for one item directly. A listing can miss an item that exists, since a deletion between two pages shifts the
   * others.
   */
  async exists(uuid: string): Promise<boolean> {
    const url = this.url('', `/${uuid}`);
    const answer = await getJson(url, this.settings);
    if (answer.status === 403 || (answer.status === 401 && !this.settings.authorization)) return true;
    return answer.status === 404 && answer.body !== undefined
      ? false
      : Boolean(bodyOf(answer, z.object({}), url, this.settings));
  }

  /** Credentials that lapse during a pull make every later item look unpublished. */
  async assertStillSignedIn(): Promise<void> {
    if (this.settings.authorization) await signIn(this.settings);
  }

  private url(prefix: string, rest: string): URL {
    const root = this.settings.url.replace(/[^/]+$/, (last) =>
      prefix ? `${encodeURI(prefix).replace(/[?#]/g, encodeURIComponent)}/${last}` : last,
    );
    return new URL(`${root}/${ITEM_TYPE}/${this.bundle}${rest}`);
  }
}

/** Drupal answers a wrong password with 200, as it would a visitor. Only `meta.links.me` shows who is signed in. */
async function signIn(settings: JsonApiSettings): Promise<z.output<typeof indexSchema>> {
  const url = new URL(settings.url);
  const index = bodyOf(await getJson(url, settings), indexSchema, url, settings);
  if (settings.authorization && !index.meta?.links?.me) throw refused(url, settings);
  return index;
}

function refused({ origin }: URL, { authorization }: JsonApiSettings): Error {
  if (!authorization) return jsonApiFailure(`${origin} needs credentials.`);
  // Drupal answers a locked account just as it does a wrong password, so we cannot tell which it is.
  const cause = authorization.startsWith('Basic')
    ? 'the user name or password is wrong, the account is locked, or the basic_auth module is off. After five wrong passwords Drupal refuses the right one too, for up to six hours. To lift that lock, delete the basic_auth rows from its flood table'
    : 'the token is wrong or has expired';
  return jsonApiFailure(`${origin} did not accept the credentials: ${cause}.`);
}

function bodyOf<Schema extends z.ZodType>(
  { status, body }: Answer,
  schema: Schema,
  url: URL,
  settings: JsonApiSettings,
): z.output<Schema> {
  const place = url.origin + url.pathname;
  if (status === 401 || status === 403) throw refused(url, settings);
  if (status !== 200 || body === undefined)
    throw jsonApiFailure(
      `${place} answered ${status === 200 ? 'with no JSON' : status}. Check the URL, and that JSON:API is on.`,
    );
  const { data, error } = schema.safeParse(body);
  const [issue] = error?.issues ?? [];
  if (issue)
    throw jsonApiFailure(
      `${place} did not answer as JSON:API does: ${describeProblem({ path: issue.path as Path, message: issue.message })}.`,
    );
  return data as z.output<Schema>;
}
