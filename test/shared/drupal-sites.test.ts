import { describe, expect, it } from 'vitest';
import { tally } from '../../src/catalog/writes/import-report.ts';
import { select } from '../../src/selection/selection.ts';
import { commandLine } from '../support/cli.ts';
import { codes, importFolder, openStore } from '../sync/support.ts';
import { sharedPath } from './drupal-support.ts';

const site = (name) => sharedPath(`sites/${name}`);

describe.each([
  ['findrop', 6, 5, 'early'],
  ['ai-example', 1, 1, 'beta4'],
  ['rdabbeta', 0, 1, 'beta3'],
  ['europa-guide', 10, 1, 'alpha'],
])('%s', (name, items, agents, release) => {
  it('imports, and changes nothing the second time', async () => {
    const store = await openStore();
    const first = await importFolder(store, site(name));
    expect(tally(first.before.catalog, first.plan.changes)).toMatchObject({
      items: { created: items },
      agents: { created: agents },
    });
    expect(first.plan.stateUpdate.setup.release).toBe(release);
    expect(store.snapshot.catalog.settings.mode).toBe('MINIMAL');

    const second = await importFolder(store, site(name));
    expect(second.after.version).toBe(first.after.version);
    expect(tally(second.before.catalog, second.plan.changes)).toMatchObject({
      items: { unchanged: items },
      agents: { unchanged: agents },
    });
    expect(codes(second.plan)).toEqual(codes(first.plan));
  });
});

it("gives findrop's orchestrator the brand guidelines and one of their children", async () => {
  const { after, plan } = await importFolder(await openStore(), site('findrop'));
  const selection = select(after, { agent: 'canvas_ai_orchestrator' });
  expect(selection.items.map(({ translation }) => translation.label)).toEqual(['FinDrop Brand Guidelines', 'Test 2']);
  const child = selection.explain('9bd6cba9-4575-4d3e-9665-b28367fa63c6');
  expect([child.translation.label, child.reason]).toEqual([
    'Abbreviations, Spelling, Dates & Formatting',
    'NEVER_INCLUDE',
  ]);
  expect(codes(plan)).toEqual(['SCOPE_UNKNOWN', 'UNRESOLVED_REFERENCE']);
});

it('passes lint on findrop once its findings are in a baseline', async () => {
  const cli = await commandLine();
  const lint = async (...flags) => (await cli.run('lint', site('findrop'), '--strict', ...flags)).code;
  expect([
    await lint(),
    await lint('--baseline', 'b.json', '--update-baseline'),
    await lint('--baseline', 'b.json'),
  ]).toEqual([1, 0, 0]);
});

it("fits europa-guide's answer into 1,200 tokens, and names every item that was cut", async () => {
  const { after } = await importFolder(await openStore(), site('europa-guide'));
  const selection = select(after, { agent: 'europa_web_guide_expert' });
  expect(selection.tokens).toBeGreaterThan(1100);
  expect(selection.tokens).toBeLessThanOrEqual(1200);
  const cut = after.catalog
    .itemsById()
    .map(({ uuid }) => selection.explain(uuid))
    .filter(({ outcome }) => outcome !== 'DELIVERED');
  expect(cut.length).toBeGreaterThan(5);
  const [warning] = selection.warnings;
  expect(warning.code).toBe('MUST_HAVE_CUT');
  for (const { translation } of cut) expect(warning.message).toContain(translation.label);
});

it("keeps ai-example's entity type subscription, and offers the post-update", async () => {
  const { after, plan } = await importFolder(await openStore(), site('ai-example'));
  expect(after.catalog.agents.get('taxonomy_agent_config').subscriptions).toEqual({
    entity_type: ['taxonomy_term:industries'],
  });
  expect(after.catalog.scopes.get('entity_type').subscribable).toBe(true);
  expect(codes(plan)).toEqual(['POST_UPDATE_AVAILABLE', 'SCOPE_UNKNOWN']);
});
