/** A value as SQL that both databases read alike. A migration's plain connection takes no parameters. */
export const literal = (value: string | number | null): string =>
  typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value ?? 'NULL');
