import { writeFileSync } from 'node:fs';
import { openCatalog } from '../../dist/src/library/index.js';
import { rulesAndPromptTsx, sortAndFill } from './baselines.ts';
import { believableCatalog, prose, TAGS, USE_CASES } from './catalog.ts';
import { plot } from './plot.ts';
import { ownSubscriptions, requestStream } from './requests.ts';
import { compare, duration, figure, printTable } from './timing.ts';

const SIZES = [100, 1_000, 10_000, 100_000];
const LARGEST_FOR_THE_PEER = 10_000;

const selecting = (catalog, size, vary?, read = ({ text }) => text) => ({
  input: requestStream(size, vary),
  run: (request) => read(catalog.select(request)),
});

export async function sizes() {
  const measured = [];
  for (const size of SIZES) {
    const file = believableCatalog(size);
    const catalog = openCatalog(file);
    const next = requestStream(size);
    const shortened =
      Array.from({ length: 1_000 }, () => catalog.select(next()).text).filter((text) => text.endsWith('[…]')).length /
      10;
    const times = await compare({
      select: selecting(catalog, size),
      own: selecting(catalog, size, ownSubscriptions),
      baseline: { input: next, run: sortAndFill(file) },
    });
    // Apart, so that the others do not pay for collecting its garbage.
    const peer =
      size <= LARGEST_FOR_THE_PEER ? await compare({ peer: { input: next, run: rulesAndPromptTsx(file) } }) : {};
    measured.push({ size, shortened, ...times, ...peer });
  }
  const versus = (time, baseline) => `${duration(time)} (${figure(baseline / time)}×)`;
  printTable(
    'Select in process, with text; in brackets, how many times as fast as sort and fill',
    ['items', 'select', 'with its own subscriptions', 'sort and fill', 'peer', 'peer ÷ select', 'end shortened'],
    measured.map(({ size, select, own, baseline, peer, shortened }) => [
      figure(size),
      versus(select, baseline),
      versus(own, baseline),
      duration(baseline),
      duration(peer),
      peer ? figure(peer / select) : '',
      `${Math.round(shortened)}%`,
    ]),
  );
  if (!process.env.BENCH_PLOT) return;
  const line = (key) => measured.filter((row) => row[key]).map((row) => [row.size, row[key]]);
  writeFileSync(
    process.env.BENCH_PLOT,
    plot({ Scopewise: line('select'), 'Sort and fill': line('baseline'), 'Rules engine + prompt-tsx': line('peer') }),
  );
}

const withItems = (file, change) => ({ ...file, items: file.items.map((item) => ({ ...item, ...change(item) })) });
const onlyScope =
  (scope, fields = {}) =>
  () => ({ scope, exclude: {}, parent: null, ...fields });

/** Each gives a catalog, what to add to its requests, and what to read of the answers. */
const SHAPES = {
  usual: (file) => [file],
  '`SKIP`': (file) => [file, () => ({ overflow: 'SKIP' })],
  'a budget of 200,000 tokens': (file) => [file, () => ({ maxTokens: 200_000 })],
  'the warnings are read too': (file) => [file, undefined, ({ text, warnings }) => [text, warnings.length]],
  'a task that chooses children by keywords': (file) => [file, (roll) => ({ task: prose(roll, 12) })],
  'subscriptions to 50 tags': (file) => [
    file,
    (roll) => ({ subscriptions: [{ scope: 'tag', values: Array.from({ length: 50 }, () => roll.one(TAGS)) }] }),
  ],
  'everything matches': (file) => [withItems(file, onlyScope({ use_case: USE_CASES, entity_type: ['node:_all'] }))],
  'everything is guaranteed': (file) => [
    withItems(file, onlyScope({ entity_type: ['node:_all'] }, { inclusionMode: 'GUARANTEED_WHEN_RELEVANT' })),
  ],
  'nothing matches': (file) => [withItems(file, onlyScope({ use_case: USE_CASES, entity_type: ['media:image'] }))],
  'half the items are children of one Global item': (file) => [
    withItems(file, ({ id }) => (id > 2 && id % 2 ? { parent: 1, inheritScope: true } : { parent: null })),
  ],
};

export async function shapes() {
  const rows = new Map(Object.keys(SHAPES).map((name) => [name, []]));
  for (const size of [1_000, 100_000]) {
    const file = believableCatalog(size);
    const usual = openCatalog(file);
    const baseline = { input: requestStream(size), run: sortAndFill(file) };
    for (const [name, shape] of Object.entries(SHAPES)) {
      const [shaped, vary, read] = shape(file);
      const times = await compare({
        baseline,
        select: selecting(shaped === file ? usual : openCatalog(shaped), size, vary, read),
      });
      rows
        .get(name)
        .push(duration(times.select), ...(size > 1_000 ? [`${figure(times.baseline / times.select)}×`] : []));
    }
  }
  printTable(
    'Other shapes, in process',
    ['shape', '1,000 items', '100,000 items', 'against sort and fill at 100,000'],
    [...rows].map(([name, cells]) => [name, ...cells]),
  );
}
