import { describe, expect, it } from 'vitest';
import { resolveConflicts } from '../../sync/jobs/resolve.ts';
import { TESTER } from '../support/author.ts';
import { codes, editAgent, editItem, editSettings, exportInPlace, imported, statuses } from './support.ts';
import { beta4Site, beta5Site, CONSUMERS, consumersFile, item, itemPath, role, uuid } from './synthetic-site.ts';

const paths = ({ conflicts }) => conflicts.map(({ path }) => path.join('.'));

describe("Drupal's restrictions take effect whatever was done here", () => {
  const local = { prefer: 'LOCAL' };

  it('unpublishing, also for translations that only we have', async () => {
    const site = await imported({ ...beta4Site(), ...item(4, { state: 'draft' }) });
    await editItem(site.store, '3', {}, { label: 'Drei' }, 'de');
    await editItem(site.store, '4', {}, { status: 'PUBLISHED' });
    await site.again({ ...item(3, { state: 'draft' }), ...item(4, { state: 'archived' }) }, local);
    expect([site.item('3').translations, statuses(site.item('4'))]).toMatchObject([
      { en: { status: 'DRAFT' }, de: { status: 'ARCHIVED' } },
      ['ARCHIVED'],
    ]);
  });

  it('deleting, which archives an item or a translation until it comes back', async () => {
    const site = await imported(beta4Site());
    await editItem(site.store, '3', {}, { content: 'Ours.' });
    expect(codes(await site.again({ [itemPath(3)]: null, ...item(1) }, local))).toEqual(['ARCHIVED']);
    expect([site.item('3').translations.en, site.item('1').translations.fr]).toMatchObject([
      { content: 'Ours.', status: 'ARCHIVED' },
      { label: 'Un', status: 'ARCHIVED' },
    ]);
    await site.again(beta4Site());
    expect([statuses(site.item('3')), statuses(site.item('1'))]).toEqual([['PUBLISHED'], ['PUBLISHED', 'PUBLISHED']]);
  });

  it('narrower roles', async () => {
    const site = await imported({ ...beta5Site(), ...role('editor'), ...role('writer') });
    await editItem(site.store, '2', { scope: { role: ['editor', 'writer', 'guest'] } });
    await editSettings(site.store, { viewRoles: null });
    const plan = await site.again({ ...item(2, { scope: { role: 'editor' } }), ...role('writer', false) }, local);
    expect([site.item('2').scope.role, site.store.snapshot.catalog.settings.viewRoles, codes(plan)]).toEqual([
      ['editor'],
      ['editor'],
      ['RESTRICTION_APPLIED', 'VIEW_ROLES'],
    ]);
  });

  it('roles that have nothing in common with ours, so that nobody gets the item until someone decides', async () => {
    const site = await imported(beta5Site());
    await editItem(site.store, '2', { scope: { role: ['writer'] } });
    await site.again(item(2, { scope: { role: 'editor' } }), local);
    const plan = await site.again();
    expect([site.item('2').scope.role, statuses(site.item('2')), paths(plan)]).toEqual([
      ['editor'],
      ['DRAFT'],
      ['translations.en.status'],
    ]);
    await resolveConflicts(site.store, { author: TESTER, prefer: 'SOURCE', only: [plan.conflicts[0].id] });
    expect([statuses(site.item('2')), paths(await site.again())]).toEqual([['PUBLISHED'], []]);
  });

  it('a new never include', async () => {
    const site = await imported(beta5Site());
    await editAgent(site.store, 'writer', { neverInclude: ['1'] });
    const plan = await site.again({ [CONSUMERS]: consumersFile({ never: [uuid(2)] }) });
    expect([site.agent().neverInclude, plan.conflicts]).toEqual([[uuid(1), uuid(2)], []]);
  });

  it('a deleted agent', async () => {
    const site = await imported(beta5Site());
    expect([codes(await site.again({ [CONSUMERS]: 'consumers: {  }\n' })), site.agent()]).toEqual([
      ['AGENT_REMOVED'],
      undefined,
    ]);
  });
});

it('does not widen an item whose last role or term may just have been deleted', async () => {
  const site = await imported({ ...beta5Site(), ...role('editor'), ...item(4, { scope: { role: 'gone' } }) });
  const plan = await site.again(
    { ...item(2), ...item(3, { scope: { site_section: 'blog' } }), ...item(4) },
    { prefer: 'SOURCE' },
  );
  expect(['2', '3', '4'].map((id) => site.item(id).scope)).toEqual([
    {},
    { site_section: ['blog'], taxonomy: ['9'] },
    { role: ['gone'] },
  ]);
  expect(paths(await site.again())).toEqual(['scope.taxonomy', 'scope.role']);
  await resolveConflicts(site.store, { author: TESTER, prefer: 'SOURCE', only: [plan.conflicts[1].id] });
  expect(site.item('4').scope).toEqual({});
});

it('takes the value that Drupal gives an item after it removed the last one', async () => {
  const site = await imported(beta5Site());
  await site.again({ ...item(2), ...item(3, { scope: { site_section: 'blog' } }) });
  const plan = await site.again({
    ...item(2, { scope: { role: 'admin' } }),
    ...item(3, { scope: { site_section: 'blog', taxonomy: "'10'" } }),
  });
  expect([plan.conflicts, site.item('2').scope.role, site.item('3').scope.taxonomy]).toEqual([[], ['admin'], ['10']]);
});

describe('a restriction of ours that Drupal overwrites after the export', () => {
  it.each([
    ['LOCAL', ['editor'], [uuid(1)]],
    ['SOURCE', ['editor', 'writer'], []],
  ])('stays, and is a conflict until %s is preferred', async (prefer, roles, neverInclude) => {
    const site = await imported(beta5Site(), { idMap: new Map([['drupal:1', uuid(1)]]) });
    const restrictions = () => [site.item('2').scope.role, site.agent().neverInclude];
    await editItem(site.store, '2', { scope: { role: ['editor'] } });
    await editAgent(site.store, 'writer', { neverInclude: [uuid(1)] });
    await exportInPlace(site);
    for (const files of [beta5Site(), {}]) {
      const plan = await site.again(files);
      expect([paths(plan), restrictions()]).toEqual([
        ['scope.role', 'neverInclude'],
        [['editor'], [uuid(1)]],
      ]);
    }
    await resolveConflicts(site.store, { author: TESTER, prefer });
    expect([paths(await site.again()), restrictions()]).toEqual([[], [roles, neverInclude]]);
  });
});

describe('a scope lost in an export', () => {
  it('never overwrites one that is known, from Drupal or from here', async () => {
    const site = await imported({ ...beta5Site(), ...item(4, { scope: 'lost' }), ...item(5) });
    await editItem(site.store, '4', { scope: { tag: ['a'] }, scopeUnknown: false });
    await editItem(site.store, '5', { scope: { tag: ['b'] } });
    await site.again({
      ...item(2, { scope: 'lost' }),
      ...item(4, { scope: 'lost', priority: 1 }),
      ...item(5, { scope: 'lost' }),
    });
    expect(['2', '4', '5'].map((id) => site.item(id))).toMatchObject(
      [{ role: ['editor', 'writer'] }, { tag: ['a'] }, { tag: ['b'] }].map((scope) => ({ scope, scopeUnknown: false })),
    );
  });

  it('holds back an item that had no scope and has gained one', async () => {
    const site = await imported(beta4Site());
    expect([codes(await site.again(item(3, { scope: 'lost' }))), site.item('3').scopeUnknown]).toEqual([
      ['SCOPE_UNKNOWN'],
      true,
    ]);
  });

  it('is taken for none on request, and stays so', async () => {
    const site = await imported(item(1, { scope: 'lost' }));
    await site.again({}, { assumeUnscoped: true });
    expect([codes(await site.again(item(1, { scope: 'lost', priority: 1 }))), site.item('1').scopeUnknown]).toEqual([
      [],
      false,
    ]);
  });
});
