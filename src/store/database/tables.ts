import { getDatamodel } from '../generated/pothos.ts';
import type { Transaction } from './connection.ts';

const ROWS_PER_PAGE = 500;

type Row = Record<string, unknown>;

/** The part of a model's client that all models share. */
interface Rows {
  findMany(query: object): Promise<Row[]>;
  createMany(query: { data: Row[] }): Promise<unknown>;
  deleteMany(): Promise<unknown>;
}

const { models } = getDatamodel().datamodel;
const modelOf = (table: string): (typeof models)[string] => models[table] as (typeof models)[string];

const withParents = (table: string): string[] => [
  ...modelOf(table).fields.flatMap(({ type, relationFromFields }) =>
    relationFromFields?.length && type !== table ? withParents(type) : [],
  ),
  table,
];

/** Every table of the Prisma model, each after those that it refers to. */
export const TABLES: readonly string[] = [...new Set(Object.keys(models).flatMap(withParents))];

export const rowsOf = (tx: Transaction, table: string): Rows =>
  (tx as unknown as Record<string, Rows>)[table.replace(/^./, (first) => first.toLowerCase())] as Rows;

/** All rows of a table, a page at a time, by the first column of its primary key. */
export async function* pagesOf(tx: Transaction, table: string): AsyncGenerator<Row[]> {
  const { primaryKey, fields } = modelOf(table);
  const column = (primaryKey?.fields[0] ?? fields.find(({ isId }) => isId)?.name) as string;
  const rows = rowsOf(tx, table);
  for (let where = {}; ; ) {
    const page = await rows.findMany({ where, orderBy: { [column]: 'asc' }, take: ROWS_PER_PAGE });
    if (page.length < ROWS_PER_PAGE) return yield page;
    // More rows may share the last value than the page had room for.
    const last = page.at(-1)?.[column];
    yield page.filter((row) => row[column] !== last);
    yield await rows.findMany({ where: { [column]: last } });
    where = { [column]: { gt: last } };
  }
}
