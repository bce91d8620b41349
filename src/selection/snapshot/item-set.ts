/**
 * A set of a snapshot's items, each known by its rank in the standard order.
 *
 * It is read 32 items at a time, and `union`, `intersection` and `difference` compute nothing until it is. So a rule is
 * written once, as a set: a select reads the few words that fill its budget, a verdict reads one bit, and a count
 * reads them all.
 */
export interface ItemSet {
  /**
   * Which of the 32 items in one word are members. Only the bits in `among` are tested, and bit `b` stands for rank `32
   * × index + b`.
   */
  word(index: number, among: number): number;
  /** The first word from `index` on that may have a member, or `END` if there is none. */
  nextWord(index: number): number;
}

export const END = 2 ** 26;

export const ALL_BITS = -1;

/** The place of a word's lowest member. */
export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

class Union implements ItemSet {
  constructor(readonly parts: readonly ItemSet[]) {}

  word(index: number, among: number): number {
    let unfound = among;
    for (let at = 0; unfound && at < this.parts.length; at++)
      unfound &= ~(this.parts[at] as ItemSet).word(index, unfound);
    return among & ~unfound;
  }

  nextWord(index: number): number {
    let next = END;
    for (const part of this.parts) next = Math.min(next, part.nextWord(index));
    return next;
  }
}

class Intersection implements ItemSet {
  constructor(
    private readonly first: ItemSet,
    private readonly second: ItemSet,
  ) {}

  word(index: number, among: number): number {
    const bits = this.first.word(index, among);
    return bits && this.second.word(index, bits);
  }

  nextWord(index: number): number {
    const next = this.first.nextWord(index);
    return next === END ? END : this.second.nextWord(next);
  }
}

class Difference implements ItemSet {
  constructor(
    private readonly kept: ItemSet,
    private readonly removed: ItemSet,
  ) {}

  word(index: number, among: number): number {
    const bits = this.kept.word(index, among);
    return bits && bits & ~this.removed.word(index, bits);
  }

  nextWord(index: number): number {
    return this.kept.nextWord(index);
  }
}

export const NONE: ItemSet = { word: () => 0, nextWord: () => END };

const EVERY_BIT: ItemSet = { word: (_index, among) => among, nextWord: (index) => index };

export function union(sets: readonly ItemSet[]): ItemSet {
  const parts: ItemSet[] = [];
  for (const set of sets) {
    if (set instanceof Union) for (const part of set.parts) parts.push(part);
    else if (set !== NONE) parts.push(set);
  }
  return parts.length > 1 ? new Union(parts) : (parts[0] ?? NONE);
}

/** `second` is read only where `first` has members, so put the cheaper set first. */
export const intersection = (first: ItemSet, second: ItemSet): ItemSet =>
  first === NONE || second === NONE ? NONE : new Intersection(first, second);

export const difference = (kept: ItemSet, removed: ItemSet): ItemSet =>
  kept === NONE || removed === NONE ? kept : new Difference(kept, removed);

/** The members of `set` that pass a test. It is called for each item, so use it only where no index has the answer. */
export const where = (set: ItemSet, test: (rank: number) => boolean): ItemSet => ({
  nextWord: (index) => set.nextWord(index),
  word(index, among) {
    let passed = 0;
    for (let bits = set.word(index, among); bits; bits &= bits - 1) {
      if (test(index * 32 + lowestBit(bits))) passed |= bits & -bits;
    }
    return passed;
  },
});

export const has = (set: ItemSet, rank: number): boolean => set.word(rank >>> 5, 1 << rank) !== 0;

/** Reads a set's ranks one by one, in standard order. */
export class MemberReader {
  #index = -1;
  #bits = 0;

  constructor(private readonly set: ItemSet) {}

  next(): number | undefined {
    while (this.#bits === 0) {
      if (this.#index !== END) this.#index = this.set.nextWord(this.#index + 1);
      if (this.#index === END) return undefined;
      this.#bits = this.set.word(this.#index, ALL_BITS);
    }
    const rank = this.#index * 32 + lowestBit(this.#bits);
    this.#bits &= this.#bits - 1;
    return rank;
  }
}

export function* members(set: ItemSet): Generator<number, void> {
  const reader = new MemberReader(set);
  for (let rank = reader.next(); rank !== undefined; rank = reader.next()) yield rank;
}

/** The first `count` ranks of a set. The rest of it is not read. */
export function firstMembers(set: ItemSet, count: number): number[] {
  const ranks: number[] = [];
  for (const rank of members(set)) {
    if (ranks.length >= count) break;
    ranks.push(rank);
  }
  return ranks;
}

export const isEmpty = (set: ItemSet): boolean => new MemberReader(set).next() === undefined;

export const sizeOf = (set: ItemSet): number => countFirsts(set, [EVERY_BIT])[0] as number;

/** Counts each member of `among` for the first of `sets` that has it. */
export function countFirsts(among: ItemSet, sets: readonly ItemSet[]): number[] {
  const counts = sets.map(() => 0);
  for (let index = among.nextWord(0); index !== END; index = among.nextWord(index + 1)) {
    let left = among.word(index, ALL_BITS);
    for (let at = 0; left && at < sets.length; at++) {
      const bits = (sets[at] as ItemSet).word(index, left);
      counts[at] = (counts[at] as number) + bitCount(bits);
      left &= ~bits;
    }
  }
  return counts;
}

function bitCount(word: number): number {
  let count = 0;
  for (let bits = word; bits; bits &= bits - 1) count++;
  return count;
}
