import { load } from './load.ts';
import { serving } from './serving.ts';
import { figure, median, printTable } from './timing.ts';

const ROUNDS = 11;

/** Requests a second for each load: the median of its turns, after two to warm up. */
async function rates(loads) {
  const turns = loads.map(() => []);
  for (let round = 0; round < 2 + ROUNDS; round++) {
    for (const [index, one] of loads.entries()) turns[index].push((await load({ seconds: 1, ...one })).rate);
  }
  return turns.map((measured) => median(measured.slice(2)));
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
