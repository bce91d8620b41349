/**
 * A set of a snapshot's items, each known by its rank in the standard order.
 *
 * It is read 32 items at a time, and `union`, `intersection` and `difference` compute nothing until it is. So a rule is
 * written once, as a set: a select reads the few words that fill its budget, a verdict reads one bit, and a count
 * reads them all.
 */
export interface ItemSet {
  /** Of the bits in `among`, those of members: bit `b` stands for rank `32 × index + b`. */
  word(index: number, among: number): number;
  /** No word from `index` up to the result has a member. `END` if none is left. */
  nextWord(index: number): number;
}

export const END = 2 ** 26;

const ALL_BITS = -1;

export const wordCount = (size: number): number => (size + 31) >>> 5;

/** The place of a word's lowest member. */
export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** Holds every word. */
class Dense implements ItemSet {
  // A union asks its parts again and again, so the last stretch without members is remembered.
  #emptyFrom = 0;
  #emptyTo = 0;

  constructor(readonly words: Int32Array) {}

  word(index: number, among: number): number {
    return (this.words[index] as number) & among;
  }

  nextWord(index: number): number {
    if (index >= this.#emptyFrom && index < this.#emptyTo) return this.#emptyTo;
    let next = index;
    while (next < this.words.length && this.words[next] === 0) next++;
    this.#emptyFrom = index;
    this.#emptyTo = next < this.words.length ? next : END;
    return this.#emptyTo;
  }
}

/** Holds only the words that have members. */
export class Sparse implements ItemSet {
  readonly #indexes: number[] = [];
  readonly #words: number[] = [];

  /** Only while it is being built, and never to an earlier word. */
  add(index: number, bits: number): this {
    const last = this.#indexes.length - 1;
    if (last >= 0 && this.#indexes[last] === index) this.#words[last] = (this.#words[last] as number) | bits;
    else {
      this.#indexes.push(index);
      this.#words.push(bits);
    }
    return this;
  }

  word(index: number, among: number): number {
    const at = this.#search(index);
    return at < this.#indexes.length && this.#indexes[at] === index ? (this.#words[at] as number) & among : 0;
  }

  nextWord(index: number): number {
    const at = this.#search(index);
    return at < this.#indexes.length ? (this.#indexes[at] as number) : END;
  }

  #search(index: number): number {
    let low = 0;
    let high = this.#indexes.length;
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#indexes[middle] as number) < index) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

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

export const NONE: ItemSet = new Sparse();

const EVERY_BIT: ItemSet = { word: (_index, among) => among, nextWord: (index) => index };

/** The set of these ranks, in a snapshot of `size` items. Given `rankBySlot`, they are slots. */
export function setOf(places: readonly number[], size: number, rankBySlot?: Int32Array): ItemSet {
  if (places.length === 0) return NONE;
  const rankOf = (place: number): number => (rankBySlot ? (rankBySlot[place] as number) : place);
  if (places.length < Math.max(8, size / 1024)) {
    const sparse = new Sparse();
    for (const rank of places.map(rankOf).sort((a, b) => a - b)) sparse.add(rank >>> 5, 1 << rank);
    return sparse;
  }
  const words = new Int32Array(wordCount(size));
  for (let at = 0; at < places.length; at++) {
    const rank = rankOf(places[at] as number);
    words[rank >>> 5] = (words[rank >>> 5] as number) | (1 << rank);
  }
  return new Dense(words);
}

/** All of a set's words, for a loop that reads them all and cannot afford a call for each. */
export function wordsOf(set: ItemSet, size: number): Int32Array {
  if (set instanceof Dense) return set.words;
  const words = new Int32Array(wordCount(size));
  for (let index = set.nextWord(0); index !== END; index = set.nextWord(index + 1))
    words[index] = set.word(index, ALL_BITS);
  return words;
}

export function everyOf(size: number): ItemSet {
  const words = new Int32Array(wordCount(size)).fill(-1);
  if (size % 32) words[words.length - 1] = ~(-1 << size);
  return new Dense(words);
}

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

/** The members that pass a test which no index answers. */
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
export class Cursor {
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
  const cursor = new Cursor(set);
  for (let rank = cursor.next(); rank !== undefined; rank = cursor.next()) yield rank;
}

export const isEmpty = (set: ItemSet): boolean => new Cursor(set).next() === undefined;

export const sizeOf = (set: ItemSet): number => countFirsts(set, [EVERY_BIT])[0] as number;

/** For each of `sets`, how many members of `among` it is the first to have. */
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
