import { createClient } from '../../dist/src/library/client.js';
import { sortAndFill } from './baselines.ts';
import { believableCatalog } from './catalog.ts';
import { selecting, serving } from './serving.ts';
import { compare, duration, figure, printTable } from './timing.ts';

export async function reads() {
  const rows = new Map();
  for (const size of [1_000, 100_000]) {
    const server = await serving(size);
    const asking = (query) => ({
      input: server.next,
      run: (request) => server.ask(query, query.includes('$request') ? { request } : {}),
    });
    const client = createClient({ url: server.url, key: server.site.key });
    const page = '{ totalCount nodes { id translation { label } } }';
    const { baseline, ...times } = await compare({
      baseline: { input: server.next, run: sortAndFill(believableCatalog(size)) },
      'an empty request': asking('{ __typename }'),
      "the client's `select`, with every verdict worded": { input: server.next, run: client.select },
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
