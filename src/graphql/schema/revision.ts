import { revertingTo } from '../../catalog/edits/revert.ts';
import { InvalidInput } from '../../catalog/errors.ts';
import { type Difference, type DiffPart, differences, partsOf } from '../../review/diff.ts';
import { itemAtRevision, itemBeforeRevision } from '../../store/history.ts';
import { EDITORS } from '../access.ts';
import { builder } from '../builder.ts';
import { numericCursor, pageArgs, pageSize } from '../paging.ts';
import { ID, VERSION } from './edit-form.ts';
import { EditResultType, editResult } from './edit-result.ts';
import { ItemType } from './item.ts';

const DiffPartType = builder.objectRef<DiffPart>('DiffPart').implement({
  description: 'A stretch of text in a difference.',
  extensions: EDITORS,
  fields: (t) => ({
    text: t.exposeString('text', { description: 'The stretch.' }),
    added: t.exposeBoolean('added', { description: 'Only the later text has it.' }),
    removed: t.exposeBoolean('removed', { description: 'Only the earlier text has it.' }),
  }),
});

const DifferenceType = builder.objectRef<Difference>('Difference').implement({
  description: 'One field that differs between two revisions. A value that is not text is given as JSON.',
  extensions: EDITORS,
  fields: (t) => ({
    field: t.exposeString('field', { description: 'Its name.' }),
    language: t.exposeString('language', { nullable: true, description: 'Null for a field that all languages share.' }),
    before: t.exposeString('before', { nullable: true, description: 'The earlier value.' }),
    after: t.exposeString('after', { nullable: true, description: 'The later value.' }),
    parts: t.field({ type: [DiffPartType], description: 'Both, word by word.', resolve: partsOf }),
  }),
});

builder.prismaObject('Commit', {
  description: 'One write to the catalog.',
  extensions: EDITORS,
  fields: (t) => ({
    author: t.exposeString('author', { description: "The key's name, or the user who ran the command." }),
    summary: t.exposeString('summary', { description: 'The mutation or command.' }),
    createdAt: t.expose('createdAt', { type: 'DateTime', description: 'When.' }),
  }),
});

const RevisionType = builder.prismaObject('Revision', {
  description: 'An item as one write left it. It never changes.',
  extensions: EDITORS,
  fields: (t) => ({
    id: t.exposeInt('id', { description: 'Later revisions have higher ids.' }),
    draft: t.exposeBoolean('draft', { description: 'It was saved as a draft, and no select has seen it.' }),
    commit: t.relation('commit', { description: 'Who wrote it, and when.' }),
    changes: t.field({
      type: [DifferenceType],
      description: 'What it changed.',
      async resolve(revision, _, { visit }) {
        const { db } = visit.service.store;
        return differences(await itemBeforeRevision(db, revision), await itemAtRevision(db, revision.id));
      },
    }),
  }),
});

builder.objectField(ItemType, 'revisions', (t) =>
  t.prismaField({
    type: [RevisionType],
    extensions: EDITORS,
    description: 'Its history, newest first.',
    args: pageArgs,
    resolve: (query, { entry }, args, { visit }) =>
      visit.service.store.db.revision.findMany({
        ...query,
        where: { itemUuid: entry.item.uuid, id: { lt: numericCursor(args) } },
        orderBy: { id: 'desc' },
        take: pageSize(args),
      }),
  }),
);

builder.queryField('diff', (t) =>
  t.field({
    type: [DifferenceType],
    extensions: EDITORS,
    description: 'What differs between two revisions. A draft counts as it would have been published.',
    args: {
      from: t.arg.int({ required: true, description: "The earlier revision's id." }),
      to: t.arg.int({ required: true, description: "The later revision's id." }),
    },
    async resolve(_, { from, to }, { visit }) {
      const { db } = visit.service.store;
      return differences(await itemAtRevision(db, from), await itemAtRevision(db, to));
    },
  }),
);

const RevertItemInput = builder.inputType('RevertItemInput', {
  description: 'Which revision to bring back.',
  fields: (t) => ({
    id: t.id(ID),
    version: t.string(VERSION),
    revision: t.int({ required: true, description: "The revision's id." }),
    publish: t.boolean({ description: 'Publish it at once, rather than save it as the draft.' }),
  }),
});

builder.mutationField('revertItem', (t) =>
  t.field({
    type: EditResultType,
    extensions: EDITORS,
    description:
      "Brings back a revision's fields and texts, as a new revision. Translations that were added since stay.",
    args: { input: t.arg({ type: RevertItemInput, required: true, description: 'The edit.' }) },
    resolve: (_, { input: { id, version, revision, publish } }, { visit: { service, key }, visit }) =>
      editResult(visit, async () => {
        const earlier = await itemAtRevision(service.store.db, revision);
        if (id !== earlier.uuid && id !== String(earlier.id))
          throw new InvalidInput([{ path: ['revision'], message: 'This is a revision of another item.' }]);
        const restored = revertingTo(service.store.snapshot.catalog, earlier, publish ?? false);
        return service.edit(
          key,
          ['updateItem', { id: earlier.uuid, version, ...restored }],
          `revertItem to revision ${revision}`,
        );
      }),
  }),
);
