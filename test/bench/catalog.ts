import { decode } from 'gpt-tokenizer/encoding/cl100k_base';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

// Whole words of the encoding, which lists them roughly by frequency. Endings make words of several tokens.
const WORDS = Array.from({ length: 40_000 }, (_, token) => decode([token + 256])).filter((word) =>
  /^ [a-z]{2,}$/.test(word),
);
const ENDINGS = ['ing', 'ed', 'ation', 'ly', "'s", '-based'];

export function dice(seed) {
  const generator = xoroshiro128plus(seed);
  const random = () => uniformFloat64(generator);
  const below = (limit) => Math.floor(random() * limit);
  return {
    below,
    chance: (share) => random() < share,
    one: (list) => list[below(list.length)],
    /** Low numbers are far more common, as words and tags are. */
    skewed: (limit) => Math.floor((limit + 1) ** random()) - 1,
  };
}

export function prose(roll, length) {
  const parts = [];
  for (let index = 0; index < length; index++) {
    parts.push(WORDS[roll.skewed(WORDS.length)]);
    if (roll.chance(0.06)) parts.push(roll.one(ENDINGS));
    if (roll.chance(0.1)) parts.push(roll.one([',', '.', '.', '.\n\n-']));
  }
  return parts.join('').trim();
}

const numbered = (prefix, count) => Array.from({ length: count }, (_, index) => `${prefix}${index}`);

export const USE_CASES = numbered('use_', 8);
export const TAGS = numbered('tag_', 200);
export const SECTIONS = numbered('section-', 40);
export const LANGUAGES = ['en', 'fr', 'de', 'es'];
export const BUNDLES = ['article', 'page', 'product', 'event', 'faq', 'landing'];
export const ROLES = ['editor', 'author', 'legal'];
export const REGIONS = ['eu', 'us', 'apac'];
export const AGENTS = numbered('agent_', 12);
export const TERMS = 500;
const PATTERNS = numbered('', 300).map(
  (n) => `custom:${n % 30 ? '' : '*'}/${SECTIONS[n % 40]}/topic-${n}${n % 3 ? '/*' : ''}`,
);

/** A catalog file with items of about 150 tokens, a third of them translated, and every filter in use. */
export function believableCatalog(size, seed = 1) {
  const roll = dice(seed);
  const some = (draw, most) => [...new Set(Array.from({ length: 1 + roll.below(most) }, draw))];
  const sometimes = (share, draw, most = 1) => (roll.chance(share) ? some(draw, most) : undefined);
  const tag = () => TAGS[roll.chance(0.5) ? roll.skewed(200) : roll.below(200)];
  const section = () => roll.one(roll.chance(0.7) ? SECTIONS : PATTERNS);
  const text = () => ({
    label: prose(roll, 2 + roll.below(4)),
    purpose: prose(roll, roll.below(12)),
    content: prose(roll, 30 + roll.below(140)),
    published: roll.chance(0.96),
  });

  const items = [];
  for (let id = 1; id <= size; id++) {
    const parent = id > 10 && roll.chance(0.1) ? roll.one(items) : undefined;
    const scope = {
      global: id <= 2 ? ['global'] : undefined,
      use_case: sometimes(0.7, () => roll.one(USE_CASES), 2),
      tag: sometimes(0.7, tag, 3),
      language: sometimes(0.1, () => roll.one(LANGUAGES)),
      site_section: sometimes(0.25, section, 2),
      entity_type: sometimes(0.2, () => `node:${roll.chance(0.1) ? '_all' : roll.one(BUNDLES)}`, 2),
      taxonomy: sometimes(0.1, () => `${roll.below(TERMS)}`, 3),
      entity_item: sometimes(0.03, () => `node:${roll.below(size)}`),
      role: sometimes(0.05, () => roll.one(ROLES)),
      region: sometimes(0.05, () => roll.one(REGIONS)),
    };
    items.push({
      id,
      priority: roll.one([0, 5, 5, 10]),
      scope: id <= 2 ? { global: scope.global } : scope,
      exclude: { site_section: sometimes(0.03, section), role: sometimes(0.01, () => 'anonymous') },
      inclusionMode:
        (scope.site_section || scope.taxonomy) && roll.chance(0.02) ? 'GUARANTEED_WHEN_RELEVANT' : undefined,
      viewRoles: sometimes(0.02, () => roll.one(ROLES)),
      ...(parent &&
        !parent.parent && {
          parent: parent.id,
          subcontextType: roll.one(['REQUIRED', 'CONDITIONAL']),
          inheritScope: roll.chance(0.8),
        }),
      translations: { en: text(), ...(roll.chance(1 / 3) && { [roll.one(LANGUAGES.slice(1))]: text() }) },
    });
  }
  const catalog = {
    settings: { languages: LANGUAGES },
    scopes: {
      site_section: { sections: Object.fromEntries(SECTIONS.map((id) => [id, { patterns: [`/${id}`, `/${id}/*`] }])) },
      region: { filter: true, situational: true, subscribable: false },
    },
    items,
    agents: AGENTS.map((id) => ({
      id,
      mode: 'BROAD',
      subscriptions: { use_case: some(() => roll.one(USE_CASES), 2), tag: some(tag, 4) },
      alwaysInclude: sometimes(0.5, () => 1 + roll.below(size)),
      neverInclude: sometimes(0.5, () => 1 + roll.below(size), 3),
    })),
  };
  return JSON.parse(JSON.stringify(catalog));
}
