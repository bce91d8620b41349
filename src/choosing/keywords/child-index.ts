import MiniSearch from 'minisearch';
import { memoize } from '../../common/memoize.ts';
import type { Block, Entry } from '../../selection/snapshot/entry.ts';
import { members } from '../../selection/snapshot/item-set.ts';
import type { Snapshot } from '../../selection/snapshot/snapshot.ts';
import { conditionalChildren } from '../family.ts';
import { Language } from './language.ts';

/** The terms of one published translation. */
export interface Description {
  readonly entry: Entry;
  readonly language: Language;
  readonly label: readonly string[];
  /** It has only common words, as "How-to guides" does. They count if a task has them all. */
  readonly labelIsCommon: boolean;
  readonly purpose: readonly string[];
}

export interface Hit {
  readonly description: Description;
  readonly inLabel: boolean;
}

export const publishedBlocks = (entry: Entry): Block[] =>
  entry.blocks.filter(({ translation }) => translation.status === 'PUBLISHED');

const descriptionsOf = memoize((entry: Entry): Description[] =>
  publishedBlocks(entry).map(({ language: code, translation: { label, purpose } }) => {
    const language = Language.of(code);
    const telling = (text: string): string[] => language.termsOf(text).filter((term) => !language.isRequestTerm(term));
    const labelIsCommon = telling(label).length === 0;
    return {
      entry,
      language,
      label: labelIsCommon ? language.termsOf(label) : telling(label),
      labelIsCommon,
      purpose: telling(purpose),
    };
  }),
);

/**
 * Finds the children that have a term, in one language. It does not rank them: an index's scores would depend on
 * children that a request may not get.
 */
class TermIndex {
  readonly #search = new MiniSearch({
    fields: ['label', 'purpose'],
    tokenize: (terms) => terms.split(' '),
    processTerm: (term) => term,
  });
  /** Has every term of the index, so that a word which no child has costs no search. */
  readonly #hits = new Map<string, readonly Hit[] | null>();

  constructor(private readonly descriptions: readonly Description[]) {
    for (const [id, { label, purpose }] of descriptions.entries()) {
      this.#search.add({ id, label: label.join(' '), purpose: purpose.join(' ') });
      for (const term of [...label, ...purpose]) this.#hits.set(term, null);
    }
  }

  hitsOf(term: string): readonly Hit[] | undefined {
    if (this.#hits.get(term) === null) {
      const hits = this.#search.search(term).map(({ id, match }) => ({
        description: this.descriptions[id] as Description,
        inLabel: match[term]?.includes('label') === true,
      }));
      this.#hits.set(term, hits);
    }
    return this.#hits.get(term) ?? undefined;
  }
}

interface ChildIndex {
  readonly children: readonly Entry[];
  readonly byLanguage: ReadonlyMap<Language, TermIndex>;
}

/** By parent. An entry outlives the edits of other items, and so its index does. */
const latest = new WeakMap<Entry, ChildIndex>();

/** The index of a parent's conditional children, made when it is first needed. */
export const childIndexOf = memoize((snapshot: Snapshot) =>
  memoize((parent: Entry): ChildIndex => {
    const children = Array.from(members(conditionalChildren(snapshot, parent)), (rank) => snapshot.order.at(rank));
    const earlier = latest.get(parent);
    if (earlier?.children.length === children.length && earlier.children.every((child, at) => child === children[at]))
      return earlier;

    const descriptions = children.flatMap(descriptionsOf);
    const languages = [...new Set(descriptions.map(({ language }) => language))];
    const byLanguage = new Map(
      languages
        .sort((a, b) => (a.code < b.code ? -1 : 1))
        .map((language) => [language, new TermIndex(descriptions.filter((one) => one.language === language))]),
    );
    const index = { children, byLanguage };
    latest.set(parent, index);
    return index;
  }),
);
