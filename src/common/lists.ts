const NAMED_AT_MOST = 8;

// British English has no comma before the last word.
const AND = new Intl.ListFormat('en-GB', { type: 'conjunction' });
const OR = new Intl.ListFormat('en-GB', { type: 'disjunction' });

export const count = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${amount.toLocaleString('en')} ${amount === 1 ? noun : plural}`;

function shortened(names: readonly string[], atMost: number): string[] {
  const distinct = [...new Set(names)];
  const rest = distinct.splice(atMost).length;
  return rest > 0 ? [...distinct, count(rest, 'other')] : distinct;
}

/** "A, B and C" */
export const allOf = (names: readonly string[], atMost: number = NAMED_AT_MOST): string =>
  AND.format(shortened(names, atMost));

/** "A, B or C" */
export const anyOf = (names: readonly string[], atMost: number = NAMED_AT_MOST): string =>
  OR.format(shortened(names, atMost));
