import { load } from './load.ts';
import { serving } from './serving.ts';
import { figure, printTable } from './timing.ts';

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
