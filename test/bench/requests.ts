import { AGENTS, BUNDLES, dice, LANGUAGES, REGIONS, ROLES, SECTIONS, TAGS, TERMS, USE_CASES } from './catalog.ts';

/** Gives requests that never repeat, in all three modes. `vary` adds to each. */
export function requestStream(size, vary = () => ({})) {
  const roll = dice(2);
  let count = 0;
  return () => {
    const prefix = roll.chance(0.5) ? '' : `/${roll.one(LANGUAGES)}`;
    const request = {
      agent: roll.one(AGENTS),
      mode: roll.one(['MINIMAL', 'RELEVANT', 'BROAD']),
      path: `${prefix}/${roll.one(SECTIONS)}/topic-${roll.below(300)}/page-${count++}`,
      entity: {
        type: 'node',
        bundle: roll.one(BUNDLES),
        id: `${roll.below(size)}`,
        terms: [`${roll.below(TERMS)}`, `${roll.below(TERMS)}`],
      },
      roles: roll.chance(0.5) ? [roll.one(ROLES)] : [],
      attributes: [{ scope: 'region', values: [roll.one(REGIONS)] }],
      maxTokens: 1_000 + roll.below(201),
      ...vary(roll),
    };
    // As it would arrive, with flat strings that have no hash yet.
    return JSON.parse(JSON.stringify(request));
  };
}

export const ownSubscriptions = (roll) => ({
  subscriptions: [
    { scope: 'use_case', values: [roll.one(USE_CASES), roll.one(USE_CASES)] },
    { scope: 'tag', values: [roll.one(TAGS), roll.one(TAGS), roll.one(TAGS)] },
  ],
});
