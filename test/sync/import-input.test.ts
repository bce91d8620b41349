import { describe, expect, it } from 'vitest';
import { toCatalogFile } from '../../src/catalog/file/write.ts';
import { catalogOf, imported, plan } from './support.ts';
import {
  AGENTS,
  agentsFile,
  beta5Site,
  CONSUMERS,
  consumersFile,
  item,
  itemFile,
  itemPath,
  SETTINGS,
  uuid,
} from './synthetic-site.ts';

describe('files as people save them', () => {
  const clean = {
    ...beta5Site(),
    [CONSUMERS]: consumersFile({ always: ["'4'"], subscriptions: { tag: ["'7'"] } }),
    ...item(4, { label: "'1.10'", content: '|\n      One\n\n      Two' }),
  };
  const reversed = (text) =>
    text
      .split(/^(?=\S)/m)
      .reverse()
      .join('');

  it.each([
    ['a BOM', (text) => `\ufeff${text}`],
    ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
    ['comments and a document mark', (text) => `# A note\n---\n${text.replace(/^(\w+:)$/gm, '\n# More\n$1 # here')}`],
    ['[] for {  }', (text) => text.replaceAll('{  }', '[]')],
    ['nothing for {  }', (text) => text.replaceAll(': {  }', ':')],
    ['unquoted ids', (text) => text.replace(/'([\d.]+)'/g, '$1')],
    ['re-ordered keys', reversed],
    ['compact lists', (text) => text.replace(/-\n +/g, '- ')],
    ['other letter case', (text) => text.replace(/\b(true|false|published|relevant)$/gm, (word) => word.toUpperCase())],
    ['no final line end', (text) => text.trimEnd()],
  ])('with %s import as the clean ones do', async (_, vary) => {
    const varied = Object.fromEntries(Object.entries(clean).map(([path, text]) => [path, vary(text)]));
    expect(varied).not.toEqual(clean);
    expect(toCatalogFile(await catalogOf(varied))).toEqual(toCatalogFile(await catalogOf(clean)));
  });
});

describe('a bad file', () => {
  const laughs = Array.from({ length: 9 }, (_, i) => `a${i + 1}: &a${i + 1} [${Array(9).fill(`*a${i}`)}]`).join('\n');

  it.each([
    [{ [SETTINGS]: 'max_tokens: 1\nmax_tokens: 2\n' }, /settings.yml:2: The key "max_tokens" is given twice/],
    [{ [SETTINGS]: 'a: 1\nmax_tokens: 0\n' }, /settings.yml:2: max_tokens: Too small/],
    [{ [SETTINGS]: 'subcontext_enabled: no\n' }, /settings.yml:1: subcontext_enabled: Expected true or false/],
    [{ [SETTINGS]: '' }, /settings.yml:1: Expected config keys/],
    [{ [SETTINGS]: `a0: &a0 x\n${laughs}` }, /aliases stand for more than the limit/],
    [{ [SETTINGS]: `a: ${'['.repeat(1_000_000)}` }, /nested deeper than the limit/],
    [{ [SETTINGS]: `a: ${'x'.repeat(17 * 2 ** 20)}` }, /larger than the limit of 16 MiB/],
    [{ [SETTINGS]: Buffer.from('a: é', 'latin1') }, /not UTF-8/],
    [{ [AGENTS]: agentsFile({}, {}) }, /agents.yml:\d+: agents\[1\].id: The agent "writer" is listed twice/],
    [{ [AGENTS]: '_core: {  }\n' }, /agents.yml:1: agents: This is missing/],
    [{ [AGENTS]: agentsFile({ subscriptions: JSON.parse('{"__proto__": ["x"]}') }) }, /agents.yml:8: .*A scope id is/],
    [{ [itemPath(1)]: itemFile(1).replace(uuid(1), '../../x') }, /yml:4: _meta.uuid: Expected a UUID/],
    [{ [itemPath(1)]: '' }, /yml:1: _meta.entity_type: This is missing/],
    [item(1, { content: '"a\\0b"' }), /yml:18: .*NUL/],
    [item(1, { scope: { entity_type: 'node' } }), /yml:25: .*Expected <type>:<bundle>/],
    [
      { ...item(1), ...item(2, { parent: 1 }), ...item(3, { parent: 2 }) },
      /03.yml: parent: Subcontext is one level deep/,
    ],
    [{ ...item(1), [`other/${uuid(1)}.yml`]: itemFile(1, { label: 'Other' }) }, /is a different copy of the item/],
    [{ [SETTINGS]: 'a: 1', 'config/other/ai_context.settings.yml': 'a: 2' }, /is a different copy of the same config/],
    [{ 'notes.txt': '' }, /There is no ai_context config, recipe or item/],
  ])('is refused, case %#', async (files, message) => {
    await expect(plan(files)).rejects.toMatchObject({
      name: 'ScopewiseError',
      message: expect.stringMatching(message),
    });
  });
});

it('treats ids such as __proto__ as any other', async () => {
  const files = {
    [AGENTS]: agentsFile({ id: 'id: __proto__', subscriptions: { constructor: ['__proto__'] } }),
    ...item(1, { scope: { constructor: '__proto__' } }),
  };
  const site = await imported(files);
  await site.again(item(1, { scope: { constructor: 'toString' } }));
  expect([site.agent('__proto__').subscriptions, site.item('1').scope]).toEqual([
    { constructor: ['__proto__'] },
    { constructor: ['toString'] },
  ]);
});
