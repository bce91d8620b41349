/** A place at which a block may be shortened. `tokens` counts the block up to `offset`, with the cut mark. */
export interface Cut {
  readonly offset: number;
  readonly tokens: number;
}

/** A block is shortened only if this many tokens are left after its header, and a cut leaves at most this many unused. */
export const CUT_MARGIN = 16;

/**
 * Packs cuts into a flat JSON list of offsets and token counts. A string takes little memory, and is parsed only if the
 * block is ever shortened.
 */
export const packCuts = (cuts: readonly Cut[]): string =>
  JSON.stringify(cuts.flatMap((cut) => [cut.offset, cut.tokens]));

export const unpackCuts = (packed: string): readonly number[] => JSON.parse(packed);

/** The latest cut between words that leaves little of `room` unused, or else the latest that fits. */
export function chooseCut(cuts: readonly number[], block: string, room: number): Cut {
  const cutAt = (at: number): Cut => ({ offset: cuts[at] as number, tokens: cuts[at + 1] as number });
  let latest = 0;
  while ((cuts[latest + 3] ?? Number.POSITIVE_INFINITY) <= room) latest += 2;
  // The first cut drops all of the content, so it is the last resort.
  for (let at = latest; at > 0; at -= 2) {
    const cut = cutAt(at);
    if (room - cut.tokens > CUT_MARGIN) break;
    if (/\s/.test(block.charAt(cut.offset))) return cut;
  }
  return cutAt(latest);
}
