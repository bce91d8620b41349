/** A run of letters and digits. Its length is bounded, since the segmenter takes quadratic time in a long one. */
const RUN = /[\p{L}\p{N}][\p{L}\p{M}\p{N}]{0,199}(?:'\p{L}{1,40})?/gu;
/** The hyphen of "e-mail" and "T-shirt". */
const HYPHEN_AFTER_ONE_LETTER = /(?<=(?<![\p{L}\p{M}\p{N}-])\p{sc=Latin})-(?=\p{L})/gu;
const WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

let segmenter: Intl.Segmenter | undefined;

/** The distinct words of a text in any script, in lower case and in the order in which they come. */
export function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFKC')
    .replaceAll('İ', 'i')
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/[\u00ad\u200c\u200d]/g, '')
    .replace(HYPHEN_AFTER_ONE_LETTER, '');
  const runs = plain.match(RUN) ?? [];
  return [...new Set(WITHOUT_SPACES.test(plain) ? runs.flatMap(segments) : runs)];
}

function segments(run: string): string[] {
  if (!WITHOUT_SPACES.test(run)) return [run];
  // The locale is fixed, so that no machine's own changes the result.
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  return Array.from(segmenter.segment(run), ({ segment }) => segment);
}
