import { memoize } from '../../common/memoize.ts';
import type { Entry } from '../../selection/snapshot/entry.ts';
import { has, sizeOf } from '../../selection/snapshot/item-set.ts';
import type { Family } from '../family.ts';
import { childIndexOf, type Description, type Hit, publishedBlocks } from './child-index.ts';
import { Language } from './language.ts';
import type { Task } from './task.ts';

/** What a word counts in a label, against 1 in a purpose. */
const LABEL_WEIGHT = 2;
/** A child that scores no more than this share of its best sibling is only mentioned in passing. */
const SHARE_OF_BEST = 0.5;

export interface Match {
  readonly child: Entry;
  /** The task's words that set it apart. */
  readonly words: string[];
  score: number;
  /** The task has every word of its label. */
  named: boolean;
}

/** A word of the task, and the candidates that have it in one language. */
interface Finding {
  readonly language: Language;
  readonly term: string;
  readonly word: string;
  readonly hits: readonly Hit[];
}

/**
 * The children that a task is about, best first: each that it names, and each that matches it about as well as any.
 * Only the candidates count, so a child that the request may not get changes nothing.
 */
export function chooseByKeywords(family: Family, task: Task): Match[] {
  const findings = find(family, task);
  if (findings.length === 0) return [];
  const matches = score(family, task, findings);
  const best = matches.reduce((most, match) => Math.max(most, match.score), 0);
  const good = matches.filter((match) => match.named || match.score > best * SHARE_OF_BEST);
  const chosen = new Map<Entry, Match>();
  for (const match of good.sort((a, b) => b.score - a.score || a.child.item.id - b.child.item.id))
    if (!chosen.has(match.child)) chosen.set(match.child, match);
  return [...chosen.values()];
}

function find({ snapshot, parent, candidates }: Family, task: Task): Finding[] {
  const isCandidate = ({ description }: Hit): boolean => has(candidates, snapshot.order.rankOf(description.entry));
  const findings: Finding[] = [];
  for (const [language, index] of childIndexOf(snapshot)(parent).byLanguage) {
    for (const [term, word] of task.termsIn(language)) {
      const hits = index.hitsOf(term)?.filter(isCandidate);
      if (hits?.length && !termsOfParent(parent)(language).has(term)) findings.push({ language, term, word, hits });
    }
  }
  return findings;
}

/** A match for each translation that has a deciding word. A word counts less the more siblings share it. */
function score({ candidates }: Family, task: Task, findings: readonly Finding[]): Match[] {
  const siblings = sizeOf(candidates);
  const sharing = countSharing(findings);
  const matches = new Map<Description, Match>();
  for (const { language, word, hits } of findings) {
    const sharers = sharing.get(word) as number;
    if (siblings > 1 && sharers === siblings) continue;
    const terms = task.termsIn(language);
    for (const { description, inLabel } of hits) {
      const named = inLabel && description.label.every((term) => terms.has(term));
      if (inLabel && description.labelIsCommon && !named) continue;
      const match = matches.get(description) ?? { child: description.entry, words: [], score: 0, named: false };
      match.words.push(word);
      match.score += (inLabel ? LABEL_WEIGHT : 1) / sharers;
      match.named ||= named;
      matches.set(description, match);
    }
  }
  return [...matches.values()];
}

/** For each word, how many candidates have it, in whichever language. */
function countSharing(findings: readonly Finding[]): Map<string, number> {
  const byWord = new Map<string, (readonly Hit[])[]>();
  for (const { word, hits } of findings) byWord.set(word, [...(byWord.get(word) ?? []), hits]);
  const distinct = ([first = [], ...others]: (readonly Hit[])[]): number =>
    others.length === 0 ? first.length : new Set(first.concat(...others).map((hit) => hit.description.entry)).size;
  return new Map([...byWord].map(([word, lists]) => [word, distinct(lists)]));
}

/** Read as a child's language: the parent's translations in it, or, if it has none, all of them. */
const termsOfParent = memoize((parent: Entry) =>
  memoize((language: Language): ReadonlySet<string> => {
    const published = publishedBlocks(parent);
    const same = published.filter((block) => Language.of(block.language) === language);
    return new Set(
      (same.length > 0 ? same : published).flatMap(({ translation: { label, purpose } }) =>
        language.termsOf(`${label} ${purpose}`),
      ),
    );
  }),
);
