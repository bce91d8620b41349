import { join } from 'node:path';
import { installation, siteOf } from './site.ts';
import { duration, figure, once, printTable } from './timing.ts';

const SIZES = [1_000, 10_000, 100_000];

async function timeCommands(size) {
  const site = await siteOf(size);
  const mirror = installation();
  const drupal = join(site.folder, 'drupal');
  // Lint exits non-zero on these catalogs, which have errors for it to find.
  const lint = () =>
    site.run('lint').catch((error) => (error.stdout.includes('errors') ? undefined : Promise.reject(error)));
  const times = {
    import: site.importTime,
    'import again': await once(() => site.run('import', 'catalog.json')),
    'export as JSON': await once(() => site.run('export', 'out.json')),
    'export to Drupal': await once(() => site.run('export', drupal, '--target', 'beta5')),
    'first sync of a folder': await once(() => mirror.run('sync', '--folder', drupal)),
    'sync with nothing changed': await once(() => mirror.run('sync', '--folder', drupal)),
    lint: await once(lint),
    log: await once(() => site.run('log')),
    'undo of the first sync': await once(() => mirror.run('undo', '--yes')),
    select: await once(() => site.run('select', '--agent', 'agent_1', '--text')),
  };
  const start = performance.now();
  const server = await site.serve();
  times['serve, until it listens'] = (performance.now() - start) * 1000;
  await server.stop();
  return times;
}

export async function commands() {
  const columns = [];
  for (const size of SIZES) columns.push(await timeCommands(size));
  const [, middle, largest] = columns;
  printTable(
    'Commands, each a whole process',
    ['command', ...SIZES.map((size) => `${figure(size)} items`), '100,000 ÷ 10,000'],
    Object.keys(middle).map((name) => [
      name,
      ...columns.map((times) => duration(times[name])),
      figure(largest[name] / middle[name]),
    ]),
  );
}
