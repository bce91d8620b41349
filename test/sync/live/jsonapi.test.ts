import { describe, expect, it } from 'vitest';
import { readSyncConfiguration } from '../../../sync/jobs/environment.ts';
import { commandLine } from '../../support/cli.ts';
import { codes, openStore, tempFolder, writeFiles } from '../support.ts';
import { AGENTS, agentsFile, configPath, uuid } from '../synthetic-site.ts';
import { FAULTS, loopbackSite, PASSWORD, respond, SIGNED_IN } from './loopback-site.ts';

const PAGE = 2;

/** A synthetic site that pages, omits and falls back as Drupal does. An item is `{ id, en, fr }`; `false` is unpublished. */
async function jsonApi(items = [1, 2, 3, 4, 5].map((id) => ({ id, en: `Item ${id}`, ...(id === 1 && { fr: 'Un' }) }))) {
  const detection = { prefixes: ['fr'], unprefixed: (_accepted) => 'en', says: (language) => language };
  const site = await loopbackSite(({ pathname, searchParams }, signedIn, headers) => {
    if (pathname === '/jsonapi')
      return { body: { links: { 'ai_context_item--default': {} }, ...(signedIn && { meta: { links: { me: {} } } }) } };
    const [found, given, one] = /^(?:\/(\w\w))?\/jsonapi\/ai_context_item\/default(?:\/(.+))?$/.exec(pathname) ?? [];
    if (!found || (given && !detection.prefixes.includes(given))) return { status: 404 };
    const prefix = given ?? detection.unprefixed(headers['accept-language']);
    if (one) return { status: items.some(({ id }) => uuid(id) === one) ? 200 : 404 };
    const offset = Number(searchParams.get('page[offset]'));
    const page = items
      .slice(offset, offset + PAGE)
      .map((item) => ({ item, langcode: item[prefix] === undefined ? 'en' : prefix }));
    const isShown = ({ item, langcode }) => signedIn && item[langcode];
    const data = page.filter(isShown).map(({ item, langcode }) => ({
      id: uuid(item.id),
      attributes: {
        drupal_internal__id: item.id,
        langcode,
        default_langcode: langcode === 'en',
        status: true,
        label: item[langcode],
        content: { value: 'Text.', format: 'plain_text' },
        scope: null,
        ...item.attributes,
      },
      relationships: item.relationships,
    }));
    const omitted = page
      .filter((row) => !isShown(row))
      .map(({ item }) => [`item--${item.id}`, { href: `${site.url}${pathname}/${uuid(item.id)}` }]);
    const next =
      offset + PAGE < items.length
        ? { href: `${site.nextOrigin ?? site.url}${pathname}?page%5Boffset%5D=${offset + PAGE}` }
        : undefined;
    const said = detection.says(prefix);
    return {
      headers: { 'content-type': 'application/vnd.api+json', ...(said && { 'content-language': said }) },
      body: { data, links: { next }, meta: { omitted: { links: Object.fromEntries(omitted) } } },
    };
  });
  const store = await openStore();
  const FOLDER = tempFolder({
    [AGENTS]: agentsFile({ never: ["'2'"] }),
    [configPath('language.entity.en')]: 'id: en\n',
    [configPath('language.entity.fr')]: 'id: fr\n',
  });
  const status = (id, language = 'en') => store.snapshot.catalog.item(uuid(id)).translations[language].status;
  return {
    site,
    store,
    items,
    detection,
    status,
    FOLDER,
    pull: (env = {}, options = {}) => site.pull(store, { FOLDER, ...env }, options),
  };
}

it('reads items with their ids and translations, and config from the folder', async () => {
  const { store, items, pull } = await jsonApi();
  items[2].attributes = { scope: { tag: ['7'] } };
  items[2].relationships = {
    entity_items: { data: [{ type: 'node--page', id: uuid(77), meta: { drupal_internal__target_id: 5 } }] },
  };
  items[3].attributes = { scope: undefined };
  await pull();
  const { catalog } = store.snapshot;
  expect(catalog.itemsById().map(({ translations }) => Object.keys(translations))).toEqual([
    ['en', 'fr'],
    ['en'],
    ['en'],
    ['en'],
    ['en'],
  ]);
  expect([catalog.agents.get('writer').neverInclude, catalog.item('3').scope, catalog.item('4').scopeUnknown]).toEqual([
    [uuid(2)],
    { tag: ['7'], entity_item: ['node:5'] },
    true,
  ]);
  expect(catalog.scopes.get('entity_item').values).toEqual({ 'node:5': { uuid: uuid(77) } });
  expect(await pull()).toMatchObject({ created: 0, updated: 0 });
});

it('archives what is unpublished or deleted, past an empty page, and takes it back', async () => {
  const { items, status, pull } = await jsonApi([1, 2, 3, 4, 5, 6, 7].map((id) => ({ id, en: 'Label', fr: 'Titre' })));
  await pull();
  Object.assign(items[0], { fr: false });
  Object.assign(items[2], { en: false, fr: false });
  Object.assign(items[3], { en: false });
  items.pop();
  await pull();
  expect([status(1), status(1, 'fr'), status(3), status(4), status(4, 'fr'), status(5), status(7)]).toEqual([
    'PUBLISHED',
    'ARCHIVED',
    'ARCHIVED',
    'ARCHIVED',
    'PUBLISHED',
    'PUBLISHED',
    'ARCHIVED',
  ]);
  Object.assign(items[2], { en: 'Label' });
  await pull();
  expect([status(3), status(3, 'fr')]).toEqual(['PUBLISHED', 'ARCHIVED']);
});

it('serves a new item whose original is unpublished only in its published language, until the original appears', async () => {
  const { store, items, status, pull } = await jsonApi([
    { id: 1, en: false, fr: 'Un' },
    { id: 2, en: 'Two' },
  ]);
  await pull();
  const first = () => store.snapshot.catalog.item(uuid(1));
  expect([first().language, status(1), status(1, 'fr')]).toEqual(['en', 'ARCHIVED', 'PUBLISHED']);
  items[0].en = 'One';
  await pull();
  expect(first().translations.en).toMatchObject({ label: 'One', content: 'Text.', status: 'PUBLISHED' });
});

it('gives up on a site that redirects in a circle', async () => {
  const { site, pull } = await jsonApi();
  site.intercept = (response) => {
    respond(response, { status: 302, headers: { location: '/jsonapi' } });
    return true;
  };
  await expect(pull()).rejects.toThrow(/redirects more than \d+ times/);
});

it('does not archive an item that a deletion shifted between two pages', async () => {
  const { site, items, status, pull } = await jsonApi([1, 2, 3, 4, 5, 6].map((id) => ({ id, en: 'Label' })));
  await pull();
  site.intercept = (_, { url }) => void (url.includes('offset%5D=2') && items.shift());
  await pull();
  expect(status(3)).toBe('PUBLISHED');
});

it('keeps a child from standing alone when its parent is deleted', async () => {
  const { store, items, pull } = await jsonApi();
  items[2].relationships = { parent: { data: { type: 'ai_context_item--default', id: uuid(1) } } };
  await pull();
  items.shift();
  items[1].relationships = { parent: { data: { type: 'unknown', id: 'missing' } } };
  await pull();
  expect(store.snapshot.catalog.item('3').parent).toBe(uuid(1));
});

it('leaves the translations of a language on another domain as they are, and says so', async () => {
  const { site, status, pull, FOLDER } = await jsonApi();
  await pull();
  writeFiles(FOLDER, {
    [configPath('language.negotiation')]: 'url: { source: domain, domains: { fr: fr.example } }\n',
  });
  site.requests.length = 0;
  expect([codes(await pull()), status(1, 'fr'), site.requests.filter(({ url }) => url.startsWith('/fr'))]).toEqual([
    ['LANGUAGE_NOT_READ'],
    'PUBLISHED',
    [],
  ]);
});

describe('a URL without a prefix that does not give the default language', () => {
  const prefixes = (en) => ({
    [configPath('language.negotiation')]: `url: { source: path_prefix, prefixes: { en: '${en}', fr: fr } }\n`,
  });
  const french = () => 'fr';

  it.each([
    ['gives a selected language', prefixes('en'), { prefixes: ['en', 'fr'], unprefixed: french }],
    ['gives one, on a site whose prefixes are not known', {}, { prefixes: ['en', 'fr'], unprefixed: french }],
    [
      'gives one, behind a proxy that drops Content-Language',
      prefixes('en'),
      { prefixes: ['en', 'fr'], unprefixed: french, says: () => undefined },
    ],
    ['follows the browser', prefixes(''), { unprefixed: (accepted) => (accepted === 'en' ? 'en' : 'fr') }],
    ['follows the browser, and is the only URL', prefixes(''), { prefixes: [], unprefixed: (accepted) => accepted }],
  ])('is no obstacle if it %s', async (_, files, behaviour) => {
    const { items, detection, status, pull, FOLDER } = await jsonApi();
    writeFiles(FOLDER, files);
    Object.assign(detection, behaviour);
    expect([codes(await pull()), status(1), status(1, 'fr')]).toEqual([[], 'PUBLISHED', 'PUBLISHED']);
    items[0].en = false;
    await pull();
    expect([status(1), status(1, 'fr')]).toEqual(['ARCHIVED', 'PUBLISHED']);
  });

  it.each([
    ['says so', {}, 'LANGUAGE_NOT_READ'],
    ['claims the default language', { says: () => undefined }, 'ORIGINAL_NOT_SHOWN'],
  ])('archives no original if no other URL gives it, and the answer %s', async (_, behaviour, code) => {
    const { detection, status, pull } = await jsonApi();
    await pull();
    Object.assign(detection, { unprefixed: french }, behaviour);
    expect(codes(await pull())).toContain(code);
    expect([status(1), status(1, 'fr')]).toEqual(['PUBLISHED', 'PUBLISHED']);
  });
});

describe('a pull changes nothing', () => {
  it.each(Object.entries(FAULTS))('after %s at any request', async (_, fault) => {
    const { site, store, items, pull } = await jsonApi();
    await pull();
    const [count, version] = [site.requests.length, store.snapshot.version];
    for (const item of items) item.en = 'Changed';
    for (let index = 0; index < count; index++) {
      site.failAt(index, fault);
      await expect(pull()).rejects.toMatchObject({ code: 'SYNC_FAILED' });
    }
    expect((await store.refresh()).version).toBe(version);
    expect(await pull()).toMatchObject({ updated: 5 });
  });

  it('if the site is empty, or hides everything', async () => {
    await expect((await jsonApi([])).pull({}, { force: true })).rejects.toThrow('lists no context items');
    await expect((await jsonApi([{ id: 1, en: false }])).pull()).rejects.toThrow('may see none');
  });

  it('if the credentials lapse half-way', async () => {
    const { site, status, pull } = await jsonApi();
    await pull();
    const lapse = site.requests.length + 6;
    site.intercept = (_, { headers }) => void (site.requests.length > lapse && delete headers.authorization);
    await expect(pull()).rejects.toThrow('did not accept the credentials');
    expect(status(5)).toBe('PUBLISHED');
  });

  it('if the site hangs, or its pages go round', async () => {
    const { site, pull } = await jsonApi();
    site.intercept = () => true;
    await expect(pull({ TIMEOUT: '0.1' })).rejects.toThrow('did not answer within 0.1 s');
    site.intercept = (response, { url }) =>
      url.includes('?') && !respond(response, { body: { data: [], links: { next: { href: '/x?a' } } } });
    await expect(pull()).rejects.toThrow('do not end');
  });
});

describe('retries', () => {
  it('are bounded', async () => {
    const { site, pull } = await jsonApi();
    site.intercept = (response) => !respond(response, { status: 503 });
    await expect(pull({ RETRIES: '2' })).rejects.toThrow('answered 503');
    expect(site.requests).toHaveLength(3);
  });

  it('wait as long as Retry-After asks, unless that is too long', async () => {
    const { site, pull } = await jsonApi();
    const open = Date.now() + 1_000;
    site.intercept = (response) =>
      Date.now() < open && !respond(response, { status: 429, headers: { 'retry-after': '1' } });
    expect(await pull({ RETRIES: '1' })).toMatchObject({ created: 6 });
    site.intercept = (response) =>
      !respond(response, { status: 429, headers: { 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() } });
    // A process, since it must also end without waiting.
    const ended = await (await commandLine()).run('sync', '--jsonapi', site.url);
    expect(ended).toMatchObject({ code: 1, stderr: expect.stringContaining('asked to wait') });
  });
});

describe('credentials', () => {
  it('go to no other origin, by a link or a redirect', async () => {
    const [{ site, pull }, other] = [await jsonApi(), await loopbackSite(() => ({}))];
    site.nextOrigin = other.url;
    site.failAt(0, (response) => respond(response, { status: 301, headers: { location: '/jsonapi?moved' } }));
    expect(await pull()).toMatchObject({ created: 6 });
    site.failAt(1, (response) => respond(response, { status: 302, headers: { location: `${other.url}/jsonapi` } }));
    await expect(pull()).rejects.toThrow('credentials go only to the configured origin');
    expect(other.requests).toEqual([]);
    const env = { SCOPEWISE_SYNC_JSONAPI: site.url, SCOPEWISE_SYNC_TOKEN: 'token' };
    expect(() => readSyncConfiguration(env, { JSONAPI: other.url })).toThrow('not sent to another');
  });

  it('may be a bearer token', async () => {
    const { site, pull } = await jsonApi();
    await expect(pull({ USER: '', PASSWORD: '', TOKEN: 'abc' })).rejects.toThrow('the token is wrong or has expired');
    expect(site.requests).toEqual([{ url: '/jsonapi', authorization: 'Bearer abc' }]);
  });

  it('are named as the cause if wrong, and are neither printed nor stored', async () => {
    const { site } = await jsonApi();
    const env = {
      SCOPEWISE_SYNC_JSONAPI: `${site.url}/`,
      SCOPEWISE_SYNC_USER: 'reader',
      SCOPEWISE_SYNC_PASSWORD: PASSWORD,
    };
    const cli = await commandLine(env);
    const wrong = await (await commandLine({ ...env, SCOPEWISE_SYNC_USER: 'x', DATABASE_URL: cli.databaseUrl })).run(
      'sync',
    );
    expect(wrong).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('password is wrong, the account is locked'),
    });
    const outputs = [wrong, await cli.json('sync'), await cli.json('sync', 'status')];
    expect(outputs[2].runs.map(({ status }) => status)).toEqual(['SUCCEEDED', 'FAILED']);
    const { db } = await openStore(cli.databaseUrl);
    const text = JSON.stringify([outputs, await db.commit.findMany(), await db.sourceSetup.findMany()]);
    for (const secret of [PASSWORD, SIGNED_IN.slice('Basic '.length)]) expect(text).not.toContain(secret);
  });
});
