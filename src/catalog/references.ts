import type { Agent } from './agent.ts';
import type { Check } from './check.ts';

type Convert = (reference: string) => string;

export type References = Pick<Agent, 'alwaysInclude' | 'neverInclude'>;

export const mapReferences = <Value extends References>(agent: Value, convert: Convert): Value => ({
  ...agent,
  alwaysInclude: [...new Set(agent.alwaysInclude.map(convert))],
  neverInclude: [...new Set(agent.neverInclude.map(convert))],
});

const REQUEST_LISTS = ['alwaysInclude', 'neverInclude', 'conditional'] as const;

export function mapCheckReferences(check: Check, convert: Convert): Check {
  const { request, expect } = check;
  const lists = REQUEST_LISTS.flatMap((list) => (request[list] ? [[list, request[list].map(convert)]] : []));
  return {
    ...check,
    request: { ...request, ...Object.fromEntries(lists) },
    expect: {
      ...expect,
      includes: expect.includes.map(convert),
      excludes: expect.excludes.map(convert),
      buckets: expect.buckets.map((expected) => ({ ...expected, item: convert(expected.item) })),
    },
  };
}

/** Every id and UUID by which these agents and checks name items. */
export function referencesIn(agents: Iterable<Partial<References>>, checks: Iterable<Check>): Set<string> {
  const found = new Set(
    [...agents].flatMap((agent) => [...(agent.alwaysInclude ?? []), ...(agent.neverInclude ?? [])]),
  );
  for (const check of checks) {
    mapCheckReferences(check, (reference) => {
      found.add(reference);
      return reference;
    });
  }
  return found;
}
