import { reaches } from '../../../access/key.ts';
import { parseInput } from '../../../catalog/parse-input.ts';
import { label } from '../../../catalog/primitives.ts';
import type { ObjectChange, SubjectKind } from '../../../catalog/writes/object-change.ts';
import { type Action, type DescribedChange, describeChange } from '../../../review/describe-change.ts';
import type { Commit } from '../../../store/generated/sqlite/client.ts';
import { type ItemState, readItemState } from '../../../store/history/changes.ts';
import { type CommitSearch, findCommits, searchFor } from '../../../store/history/commits.ts';
import { EDITORS } from '../../access.ts';
import { builder, describedEnum } from '../../builder.ts';
import type { RequestState } from '../../context.ts';
import { numericCursor, pageArgs, pageSize, pageType } from '../../paging.ts';
import { DifferenceType } from './difference.ts';

const KindEnum = describedEnum<Uppercase<SubjectKind>>('SubjectKind', 'What a commit can change.', {
  ITEM: 'An item.',
  AGENT: 'An agent.',
  SCOPE: 'A scope, with its sections and values.',
  CHECK: 'A check.',
  SETTINGS: 'The settings.',
  KEY: 'A key. Only an admin sees these.',
});

const ActionEnum = describedEnum<Action>('ChangeAction', 'What a commit did to an object.', {
  CREATED: 'It was created, or came back.',
  UPDATED: 'Its live values changed.',
  DRAFTED: "Only an item's draft changed.",
  DISCARDED: "Edits were dropped from an item's draft.",
  PUBLISHED: "An item's draft or translation went live.",
  UNPUBLISHED: "An item's translation was withdrawn.",
  DELETED: 'It was deleted.',
  ERASED: "A deleted item's texts were erased for good.",
  REVOKED: 'A key was revoked.',
});

interface ChangeView extends DescribedChange, Pick<ObjectChange, 'kind' | 'id'> {
  readonly stored: ItemState | undefined;
}

const ChangePage = pageType(
  builder.objectRef<ChangeView>('Change').implement({
    description: 'What one commit did to one object.',
    extensions: EDITORS,
    fields: (t) => ({
      kind: t.field({
        type: KindEnum,
        description: 'What kind of object it is.',
        resolve: ({ kind }) => kind.toUpperCase() as Uppercase<SubjectKind>,
      }),
      subject: t.exposeID('id', { description: "An item's UUID, or another object's id. Empty for the settings." }),
      itemId: t.exposeID('itemId', { nullable: true, description: "An item's id." }),
      label: t.exposeString('label', { nullable: true, description: "The object's label or name at the time." }),
      action: t.expose('action', { type: ActionEnum, description: 'What happened to it.' }),
      revision: t.int({
        nullable: true,
        description: "An item's live revision after the commit, for `diff` and `revertItem`.",
        resolve: ({ stored }) => stored?.[0],
      }),
      differences: t.expose('differences', { type: [DifferenceType], description: 'Each field that changed.' }),
    }),
  }),
);

/** A commit that `commits` found carries that search, so that it lists only the changes that were asked for. */
type FoundCommit = Commit & { readonly search?: CommitSearch };

const withoutKeys = ({ key }: RequestState): boolean => !reaches(key, 'ADMIN');

export const CommitType = builder.prismaObject('Commit', {
  description: 'One write: to the catalog, or to the keys.',
  extensions: EDITORS,
  fields: (t) => ({
    version: t.exposeInt('version', { description: 'Its number, for `undo`. Later commits have higher ones.' }),
    author: t.exposeString('author', { description: "The key's name, or the user who ran the command." }),
    authorId: t.id({
      nullable: true,
      description:
        'Tells two authors of one name apart: `key:<id>`, `user:<login>` or `system:<job>`. Null if release 0.2 or earlier wrote it.',
      resolve: ({ authorId }) => authorId || null,
    }),
    summary: t.exposeString('summary', { description: 'The mutation or command.' }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When.' }),
    undoable: t.exposeBoolean('undoable', { description: 'Whether it is of a kind that `undo` can take back.' }),
    changes: t.field({
      type: ChangePage,
      args: pageArgs,
      description: 'The objects that it changed. Under `commits`, only those that the filter names.',
      async resolve({ version, search }: FoundCommit, args, { state }) {
        const { db } = state.service.store;
        const { changes } = search ?? (await searchFor(db, { withoutKeys: withoutKeys(state) }));
        const [list, skip, size] = [{ ...changes, version }, numericCursor(args) ?? 0, pageSize(args)];
        const rows = await state.loaders.changes.load({ ...list, skip, take: size + 1 });
        const nodes = rows.slice(0, size).map(async (row): Promise<ChangeView> => {
          const change = await state.loaders.changedObject.load(row);
          const stored = row.kind === 'item' ? readItemState(row.after) : undefined;
          return { kind: change.kind, id: change.id, stored, ...describeChange(change) };
        });
        return {
          nodes: await Promise.all(nodes),
          hasNextPage: rows.length > size,
          endCursor: nodes.length > 0 ? String(skip + nodes.length) : null,
          totalCount: () => state.loaders.changeCount.load(list),
        };
      },
    }),
  }),
});

const CommitFilterInput = builder.inputType('CommitFilter', {
  description: 'A commit must pass every part that is given.',
  fields: (t) => ({
    kind: t.field({ type: KindEnum, description: 'It changed an object of this kind.' }),
    subject: t.id({
      description:
        'It changed this object. Without `kind`, that is an item, named by its id or UUID, and it may have been deleted.',
    }),
    author: t.string({ description: "Its `authorId`, its key's id, or its author's name." }),
    since: t.field({ type: 'DateTime', description: 'It was made at this moment or later.' }),
    until: t.field({ type: 'DateTime', description: 'It was made at this moment or earlier.' }),
  }),
});

/** The databases differ on text that no stored name can have, such as a NUL. */
const storable = (value: string | null | undefined): string | undefined =>
  parseInput(label.optional(), value ?? undefined, 'BAD_REQUEST');

const CommitPage = pageType<FoundCommit>(CommitType as never);

builder.queryField('commits', (t) =>
  t.field({
    type: CommitPage,
    extensions: EDITORS,
    description: 'Who changed what and when, newest first.',
    args: { filter: t.arg({ type: CommitFilterInput, description: 'Which commits.' }), ...pageArgs },
    async resolve(_, args, { state }) {
      const { db } = state.service.store;
      const { kind, subject, author, since, until } = args.filter ?? {};
      const search = await searchFor(db, {
        kind: (kind?.toLowerCase() as SubjectKind | undefined) ?? (subject == null ? undefined : 'item'),
        id: kind === 'SETTINGS' ? undefined : storable(subject),
        author: storable(author),
        since: since ?? undefined,
        until: until ?? undefined,
        withoutKeys: withoutKeys(state),
      });
      const size = pageSize(args);
      const found = await findCommits(db, search, size + 1, numericCursor(args));
      const nodes = found.slice(0, size).map((commit) => ({ ...commit, search }));
      return {
        nodes,
        hasNextPage: found.length > size,
        endCursor: nodes.at(-1)?.version.toString() ?? null,
        totalCount: () => db.commit.count({ where: search.commits }),
      };
    },
  }),
);
