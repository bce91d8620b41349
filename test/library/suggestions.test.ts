import { expect, test } from 'vitest';
import { openCatalog } from '../../src/library/index.ts';

const catalog = openCatalog({ agents: ['w', 'writer', 'site_builder', 'site_shop'].map((id) => ({ id })) });

test.each([
  ['wirter', 'writer'],
  ['WRITER', 'writer'],
  ['builder', 'site_builder'],
  ['site_shpo', 'site_shop'],
])('the unknown agent %s is taken for %s', (agent, meant) => {
  expect(() => catalog.select({ agent })).toThrow(`There is no agent "${agent}". Did you mean "${meant}"?`);
});

test.each(['zzzzzzzzzzz', 'z', 'site_zzzz'])('%s is near to no agent, so the known ones are listed', (agent) => {
  expect(() => catalog.select({ agent })).toThrow(/^There is no agent "\w+"\. Known names: (\w+, ){3}\w+\.$/);
});

test('a long list of known names is cut', () => {
  const many = openCatalog({ agents: Array.from({ length: 25 }, (_, n) => ({ id: `agent-${n}` })) });
  expect(() => many.select({ agent: 'zzz' })).toThrow(/agent-9 and 15 more\.$/);
});
