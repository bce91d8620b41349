import { readdirSync, readFileSync } from 'node:fs';
import { buildSchema, findBreakingChanges } from 'graphql';
import { expect, test } from 'vitest';
import { schema } from '../../src/graphql/schema.ts';
import { packageFile } from '../../src/package-file.ts';
import { countTokens } from '../support/model.ts';
import { serve } from '../support/server.ts';

const read = (name) => readFileSync(packageFile(`../shared/spec/${name}`), 'utf8');
const files = readdirSync(packageFile('../shared/spec/cases')).filter((name) => name.endsWith('.json'));

const VERDICTS = '{ nodes { item { id } outcome bucket reason score language } }';
const FIELDS = `language mode maxTokens tokens text items { item { id } } offers { item { id } } warnings { code }
  buckets { bucket count verdicts(first: 500) ${VERDICTS} }
  excluded(first: 500) ${VERDICTS} moreExcluded: excluded(first: 500, after: "500") ${VERDICTS}`;

test('the schema has all of the fixed part', () => {
  expect(findBreakingChanges(buildSchema(read('select.graphql')), schema)).toEqual([]);
});

test.each(files)('%s passes through GraphQL', async (name) => {
  const { catalog, cases } = JSON.parse(read(`cases/${name}`));
  const api = await serve(catalog);
  for (const {
    request,
    expect: { uncutText, ...expected },
  } of cases) {
    const found = await api.select(request, FIELDS);
    const verdicts = [
      ...found.buckets.flatMap((group) => group.verdicts.nodes),
      ...found.excluded.nodes,
      ...found.moreExcluded.nodes,
    ];
    expect({
      language: found.language,
      mode: found.mode,
      maxTokens: found.maxTokens,
      text: uncutText === undefined ? found.text : undefined,
      items: found.items.map(({ item }) => Number(item.id)),
      counts: Object.fromEntries(found.buckets.map(({ bucket, count }) => [bucket, count])),
      offers: found.offers.map(({ item }) => Number(item.id)).sort((a, b) => a - b),
      warnings: found.warnings.map(({ code }) => code).sort(),
      verdicts: Object.fromEntries(verdicts.map(({ item, ...facts }) => [item.id, Object.values(facts)])),
    }).toEqual(expected);
    expect(found.tokens).toBe(countTokens(found.text, catalog.settings.encoding));
    expect(found.tokens).toBeLessThanOrEqual(found.maxTokens);
    if (uncutText === undefined) continue;
    expect(found.text).toBe(`${uncutText.slice(0, found.text.length - 4)} […]`);
    expect(found.maxTokens - found.tokens).toBeLessThanOrEqual(16);
  }
});
