import { expect, it } from 'vitest';
import { codes, editAgent } from '../support.ts';
import { agentsFile, uuid } from '../synthetic-site.ts';
import { pulledSite, siteItem, value } from './drush-site.ts';

const UNREADABLE = { content: value('Before\0after.') };

it("keeps a new item that is set aside in the site's never includes", async () => {
  const site = await pulledSite();
  site.change((state) => {
    state.items.push(siteItem(4, UNREADABLE));
    state.config['ai_context.agents'] = agentsFile({ never: ["'20'", "'40'"] });
  });
  const { notices } = await site.pull();
  expect(notices.find(({ code }) => code === 'SET_ASIDE').message).toContain("Drupal's item 40");
  await editAgent(site.store, 'writer', { maxTokens: 500 });
  await site.push();
  expect(site.state().config['ai_context.agents']).toBe(
    agentsFile({ never: ["'20'", "'40'"], more: '    max_tokens: 500\n' }),
  );
});

it('sends no child of an item that is set aside', async () => {
  const site = await pulledSite();
  await site.add(9, { parent: uuid(1) });
  site.change((state) => state.items.splice(0, 1, siteItem(1, UNREADABLE)));
  await site.pull();
  const report = await site.push();
  expect([report.changes, codes(report)]).toEqual([[], ['SET_ASIDE']]);
});
