import { setTimeout as sleep } from 'node:timers/promises';
import { Snapshot } from '../../dist/src/selection/snapshot/snapshot.js';
import { planImport } from '../support/catalogs.ts';
import { sortAndFill } from './baselines.ts';
import { believableCatalog } from './catalog.ts';
import { load } from './load.ts';
import { requestStream } from './requests.ts';
import { siteOf } from './site.ts';
import { compare, duration, figure, median, once, printTable } from './timing.ts';

const selecting = (fields) => `query ($request: SelectRequest!) { select(request: $request) { ${fields} } }`;
const SELECT = selecting('text tokens items { item { id } bucket score reason }');

const toolCall = ({ path }) => ({
  jsonrpc: '2.0',
  id: 1,
  method: 'tools/call',
  params: { name: 'get_relevant_context', arguments: { path, task: 'Write a short history of the company.' } },
});

async function serving(size) {
  const site = await siteOf(size);
  const server = await site.serve();
  const next = requestStream(size);
  const target = { url: server.url, key: site.key };
  const loads = {
    empty: { ...target, nextBody: () => '{"query":"{ __typename }"}', expected: '"Query"' },
    select: {
      ...target,
      nextBody: () => JSON.stringify({ query: SELECT, variables: { request: next() } }),
      expected: '"reason"',
    },
    mcp: {
      ...target,
      path: '/mcp?agent=agent_1',
      nextBody: () => JSON.stringify(toolCall(next())),
      expected: 'guidance:',
    },
  };
  return { ...server, site, next, loads };
}

/** Requests a second for each load: the median of five turns, after one to warm up. */
async function rates(loads) {
  const turns = loads.map(() => []);
  for (let round = 0; round < 6; round++) {
    for (const [index, one] of loads.entries()) turns[index].push((await load({ seconds: 1.5, ...one })).rate);
  }
  return turns.map((measured) => median(measured.slice(1)));
}

export async function throughput() {
  const sizes = [1_000, 10_000, 50_000, 100_000];
  const servers = [];
  for (const size of sizes) servers.push(await serving(size));
  const measured = await rates(servers.flatMap(({ loads }) => Object.values(loads)));
  await Promise.all(servers.map((server) => server.stop()));
  const perSize = measured.length / sizes.length;
  const rows = sizes.map((size, index) => {
    const [empty, select, mcp] = measured.slice(index * perSize);
    return [size, empty, select, select / empty, select / measured[1], mcp].map(figure);
  });
  printTable(
    'Requests a second, with a select key',
    ['items', '`{ __typename }`', 'select', 'select ÷ empty', 'select ÷ that at 1,000', 'MCP'],
    rows,
  );
}

export async function reads() {
  const rows = new Map();
  for (const size of [1_000, 100_000]) {
    const server = await serving(size);
    const asking = (query) => ({
      input: server.next,
      run: (request) => server.ask(query, query.includes('$request') ? { request } : {}),
    });
    const page = '{ totalCount nodes { id translation { label } } }';
    const { baseline, ...times } = await compare({
      baseline: { input: server.next, run: sortAndFill(believableCatalog(size)) },
      'an empty request': asking('{ __typename }'),
      'select with messages and warnings': asking(
        selecting('prompt items { message } warnings { message } offers { message }'),
      ),
      'counts by bucket': asking(selecting('buckets { count }')),
      'counts by reason': asking(selecting('reasonCounts { reason count }')),
      'a page of `excluded`': asking(
        selecting('excluded(reasons: [FILTER_VETO, NOT_MATCHED]) { totalCount nodes { message } }'),
      ),
      'a page of `items`': asking(`{ items ${page} }`),
      'a page of `items` with a tag': asking(
        `{ items(filter: { scopeValues: [{ scope: "tag", values: ["tag_3"] }] }) ${page} }`,
      ),
      'a page of `items` with a word': asking(`{ items(filter: { text: "history" }) ${page} }`),
      'preview with all drafts': asking(
        'query ($request: SelectRequest!) { preview(request: $request, drafts: true) { text } }',
      ),
      'impact of a new item': asking(
        '{ impact(edits: [{ createItem: { translations: [{ language: "en", label: "New" }] } }]) { requests { agent } } }',
      ),
    });
    for (const [name, time] of Object.entries(times))
      rows.set(name, [...(rows.get(name) ?? []), duration(time), ...(size > 1_000 ? [figure(time / baseline)] : [])]);
    await server.stop();
  }
  printTable(
    'Other queries, one at a time over HTTP',
    ['query', '1,000 items', '100,000 items', '÷ sort and fill at 100,000'],
    [...rows].map(([name, cells]) => [name, ...cells]),
  );
}

export async function writes() {
  const size = 100_000;
  const { changes } = planImport(Snapshot.empty.catalog, believableCatalog(size));
  const rebuild = median([
    await once(() => Snapshot.empty.with(changes)),
    await once(() => Snapshot.empty.with(changes)),
    await once(() => Snapshot.empty.with(changes)),
  ]);
  const server = await serving(size);
  let edits = 0;
  const edit = async () => {
    const content = `Edit number ${++edits}.`;
    const { item } = await server.ask('query ($id: ID!) { item(id: $id) { id version } }', { id: 100 + edits });
    const input = { ...item, publish: true, translations: [{ language: 'en', content }], fields: { viewRoles: null } };
    return once(async () => {
      await server.ask('mutation ($input: UpdateItemInput!) { updateItem(input: $input) { __typename } }', { input });
      const { select } = await server.ask(selecting('text'), {
        request: { ...server.next(), language: 'en', agent: null, alwaysInclude: [item.id] },
      });
      if (!select.text.includes(content)) throw new Error('The select does not show the edit.');
    });
  };
  await load({ ...server.loads.select, seconds: 3 });
  const editTimes = [];
  while (editTimes.length < 31) editTimes.push(await edit());

  const shares = [];
  for (let round = 0; round < 5; round++) {
    const quiet = await load({ ...server.loads.select, seconds: 2 });
    const [busy] = await Promise.all([
      load({ ...server.loads.select, seconds: 2 }),
      ...Array.from({ length: 10 }, (_, index) => sleep(index * 200).then(edit)),
    ]);
    shares.push(busy.rate / quiet.rate);
  }
  await server.stop();

  const following = await serving(10_000);
  following.site.write('reworded.json', believableCatalog(10_000, 7));
  await load({ ...following.loads.select, seconds: 4 });
  const before = await load({ ...following.loads.select, seconds: 3 });
  let imported = false;
  const importing = following.site
    .run('import', 'reworded.json')
    .then(() => sleep(3_000))
    .then(() => {
      imported = true;
    });
  const [during] = await Promise.all([load({ ...following.loads.select, until: () => imported }), importing]);
  const track = async (usageTracking) => {
    const { settings } = await following.ask('{ settings { version } }');
    await following.ask('mutation ($input: UpdateSettingsInput!) { updateSettings(input: $input) { __typename } }', {
      input: { ...settings, usageTracking },
    });
  };
  await track(true);
  const tracked = await load({ ...following.loads.select, seconds: 8 });
  await track(false);
  await following.stop();
  await following.site.run('import', 'catalog.json');

  printTable(
    'Writes',
    ['what', 'figure'],
    [
      ['indexing 100,000 items anew, already in memory and counted', duration(rebuild)],
      [
        'one edit among them over HTTP, until a select shows it',
        `${duration(median(editTimes))}, 1/${figure(rebuild / median(editTimes))} of that`,
      ],
      ['rate of selects under 5 such edits a second', `${figure(median(shares))} of the quiet rate`],
      [
        'rate of selects while another process imports 10,000 changed items',
        `${figure(during.rate / before.rate)} of the quiet rate`,
      ],
      ['longest select during that import', duration(during.longest)],
      ['rate of selects with usage tracking on', `${figure(tracked.rate / before.rate)} of the quiet rate`],
    ],
  );
}

export async function memory() {
  const server = await serving(100_000);
  const rows = [];
  for (let selects = 0; selects <= 1_000_000; ) {
    rows.push([figure(selects), ...server.memory().map((megabytes) => `${figure(megabytes)} MB`)]);
    if (selects === 1_000_000) break;
    let sent = 0;
    await load({ ...server.loads.select, until: () => ++sent > 250_000 });
    selects += 250_000;
  }
  await server.stop();
  printTable('Memory of a server with 100,000 items', ['selects', 'resident', 'highest so far'], rows);
}
