import { load } from './load.ts';
import { serving } from './serving.ts';
import { figure, printTable } from './timing.ts';

export async function memory() {
  const server = await serving(100_000);
  const row = (after) => [after, ...server.memory().map((megabytes) => `${figure(megabytes)} MB`)];
  const rows = [];
  for (let selects = 0; selects <= 1_000_000; ) {
    rows.push(row(figure(selects)));
    if (selects === 1_000_000) break;
    let sent = 0;
    await load({ ...server.loads.select, until: () => ++sent > 250_000 });
    selects += 250_000;
  }
  // Selects alone leave little garbage that lasts. This is what brings the heap to its bound.
  await server.trackUsage(true);
  const end = Date.now() + 40_000;
  await load({ ...server.loads.select, until: () => Date.now() > end });
  rows.push(row('40 s more, with usage tracking'));
  await server.trackUsage(false);
  await server.stop();
  printTable('Memory of a server with 100,000 items', ['selects', 'resident', 'highest so far'], rows);
}
