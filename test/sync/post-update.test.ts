import { expect, it } from 'vitest';
import { commandLine } from '../support/cli.ts';
import { serve } from '../support/server.ts';
import { codes, imported, importFolder, tempFolder } from './support.ts';
import { beta5Site, CONSUMERS, consumersFile, item, SETTINGS, settingsFile } from './synthetic-site.ts';

const files = (subscriptions = { site_section: ['blog'], language: ['fr'] }) => ({
  ...beta5Site(),
  [SETTINGS]: settingsFile('selection_mode: minimal\n'),
  [CONSUMERS]: consumersFile(
    { subscriptions },
    {
      id: "consumer_id: 'agent:helper'",
      subscriptions: { taxonomy: ["'9'"], tag: ["'7'"] },
      more: '    selection_mode: relevant\n',
    },
  ),
  ...item(4, { parent: 3 }),
});

it('reports in a dry run, strips once, and leaves item values filtering', async () => {
  const api = await serve();
  await importFolder(api.store, tempFolder(files()));
  const run = async (dryRun) =>
    (
      await api.data(`mutation { postUpdate(dryRun: ${dryRun}) { changed impact { requests { agent } }
      agents { agent stripped { scope values } lost { nodes { id } } unranked { nodes { id } } isLeftWithoutSubscription } } }`)
    ).postUpdate;

  const preview = await run(true);
  expect(preview.agents).toEqual([
    {
      agent: 'helper',
      stripped: [{ scope: 'taxonomy', values: ['9'] }],
      lost: { nodes: [] },
      unranked: { nodes: [{ id: '3' }] },
      isLeftWithoutSubscription: false,
    },
    {
      agent: 'writer',
      stripped: [
        { scope: 'site_section', values: ['blog'] },
        { scope: 'language', values: ['fr'] },
      ],
      lost: { nodes: [{ id: '3' }, { id: '4' }] },
      unranked: { nodes: [] },
      isLeftWithoutSubscription: true,
    },
  ]);
  expect(await api.delivered({ agent: 'writer' })).toEqual([3, 4]);

  expect(await run(false)).toEqual(preview);
  const version = api.store.snapshot.version;
  expect([await run(false), api.store.snapshot.version]).toEqual([
    { changed: false, agents: [], impact: { requests: [] } },
    version,
  ]);
  expect([
    await api.delivered({ agent: 'writer' }),
    await api.delivered({ agent: 'helper', path: '/blog' }),
    await api.delivered({ agent: 'helper', path: '/shop' }),
  ]).toEqual([[], [1, 3, 4], [1]]);
  expect((await api.selectError({ subscriptions: [{ scope: 'site_section', values: ['blog'] }] })).code).toBe(
    'NOT_SUBSCRIBABLE',
  );
});

it('is done with an import on request, and then by every later one', async () => {
  const site = await imported(files(), { postUpdate: true });
  expect([codes(site.plan), site.agent().subscriptions]).toEqual([
    ['NO_LONGER_DELIVERED', 'NO_LONGER_RANKED', 'NO_SUBSCRIPTION', 'SUBSCRIPTION_STRIPPED'],
    {},
  ]);
  const later = await site.again(
    files({ site_section: ['news'], entity_bundle: ["'node:page'"], use_case: ['writing'] }),
  );
  expect([later.conflicts, codes(later), site.agent().subscriptions]).toEqual([
    [],
    ['SUBSCRIPTION_STRIPPED'],
    { use_case: ['writing'] },
  ]);
  expect(later.notices.map(({ message }) => message)).toContain(
    'The post-update strips entity_type (node:page) from the subscriptions of the agent "writer".',
  );
  expect(site.store.snapshot.catalog.scopes.get('entity_type').subscribable).toBe(false);
});

it('works on the command line, for catalog files too', async () => {
  const cli = await commandLine();
  const file = cli.write('catalog.json', {
    format: 1,
    scopes: { language: { subscribable: true } },
    agents: [{ id: 'writer', subscriptions: { language: ['fr'] } }],
  });
  expect(codes(await cli.json('import', file))).toEqual(['POST_UPDATE_AVAILABLE']);
  expect((await cli.run('post-update', '--dry-run')).stdout).toMatch(
    /would only filter.*post-update strips language \(fr\).*dry run/s,
  );
  expect(await cli.json('post-update')).toMatchObject({
    changed: true,
    stripped: [{ agent: 'writer', scope: 'language' }],
  });
  expect((await cli.run('post-update')).stdout).toContain('nothing to do');
  expect(await cli.json('import', file)).toMatchObject({
    agents: { unchanged: 1 },
    notices: [{ code: 'SUBSCRIPTION_STRIPPED' }],
  });
});
