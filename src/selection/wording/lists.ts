const NAMED_AT_MOST = 8;

export const count = (amount: number, noun: string, plural = `${noun}s`): string =>
  `${amount.toLocaleString('en')} ${amount === 1 ? noun : plural}`;

function join(names: readonly string[], word: string, atMost: number): string {
  const distinct = [...new Set(names)];
  const shown =
    distinct.length > atMost ? [...distinct.slice(0, atMost), count(distinct.length - atMost, 'other')] : distinct;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} ${word} ${shown.at(-1)}` : (shown[0] ?? '');
}

/** "A, B and C" */
export const allOf = (names: readonly string[], atMost: number = NAMED_AT_MOST): string => join(names, 'and', atMost);

/** "A, B or C" */
export const anyOf = (names: readonly string[], atMost: number = NAMED_AT_MOST): string => join(names, 'or', atMost);
