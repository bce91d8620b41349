import { setTimeout as sleep } from 'node:timers/promises';
import { Snapshot } from '../../dist/src/selection/snapshot/snapshot.js';
import { planImport } from '../support/catalogs.ts';
import { believableCatalog } from './catalog.ts';
import { load } from './load.ts';
import { selecting, serving } from './serving.ts';
import { duration, figure, median, once, printTable } from './timing.ts';

const SECONDS = 4;

async function rebuildTime(size) {
  const { changes } = planImport(Snapshot.empty.catalog, believableCatalog(size));
  return median([
    await once(() => Snapshot.empty.with(changes)),
    await once(() => Snapshot.empty.with(changes)),
    await once(() => Snapshot.empty.with(changes)),
  ]);
}

/** The rate under a burden, as a share of the quiet rate. They take turns, and no slow moment is left out of the sums. */
async function shareUnder(select, burdened) {
  let [quiet, busy] = [0, 0];
  for (let round = 0; round < 5; round++) {
    quiet += (await load({ ...select, seconds: SECONDS })).rate;
    busy += (await burdened(() => load({ ...select, seconds: SECONDS }))).rate;
  }
  return busy / quiet;
}

export async function writes() {
  const size = 100_000;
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

  const underEdits = await shareUnder(server.loads.select, async (selects) => {
    const measured = selects();
    await Promise.all(Array.from({ length: 5 * SECONDS }, (_, index) => sleep(index * 200).then(edit)));
    return measured;
  });
  await server.stop();

  const following = await serving(10_000);
  following.site.write('reworded.json', believableCatalog(10_000, 7));
  await load({ ...following.loads.select, seconds: 4 });
  const before = await load({ ...following.loads.select, seconds: 3 });
  let imported = false;
  const importing = following.site
    .run('import', 'reworded.json', '--allow-widening')
    .then(() => sleep(3_000))
    .then(() => {
      imported = true;
    });
  const [during] = await Promise.all([load({ ...following.loads.select, until: () => imported }), importing]);
  const tracked = await shareUnder(following.loads.select, async (selects) => {
    await following.trackUsage(true);
    // The turn before leaves records to write, as a server that always tracks has.
    await selects();
    const measured = await selects();
    await following.trackUsage(false);
    await sleep(2_000);
    return measured;
  });
  await following.stop();
  await following.site.run('import', 'catalog.json', '--allow-widening');
  // Last, so that its garbage does not slow the process that makes the load.
  const rebuild = await rebuildTime(size);

  printTable(
    'Writes',
    ['what', 'figure'],
    [
      ['indexing 100,000 items anew, already in memory and counted', duration(rebuild)],
      [
        'one edit among them over HTTP, until a select shows it',
        `${duration(median(editTimes))}, 1/${figure(rebuild / median(editTimes))} of that`,
      ],
      ['rate of selects under 5 such edits a second', `${figure(underEdits)} of the quiet rate`],
      [
        'rate of selects while another process imports 10,000 changed items',
        `${figure(during.rate / before.rate)} of the quiet rate`,
      ],
      ['longest select during that import', duration(during.longest)],
      ['rate of selects with usage tracking on', `${figure(tracked)} of the quiet rate`],
    ],
  );
}
