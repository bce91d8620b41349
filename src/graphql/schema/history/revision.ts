import { revertTo } from '../../../catalog/edits/revert.ts';
import { differences } from '../../../review/diff.ts';
import { itemAtRevision, itemBeforeRevision } from '../../../store/history/item-revisions.ts';
import { EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';
import { numericCursor, pageArgs, pageSize } from '../../paging.ts';
import { ID, VERSION } from '../edits/edit-definition.ts';
import { EditResultType, editResult } from '../edits/edit-result.ts';
import { overrideFields, readOverrides } from '../edits/exposure.ts';
import { ItemType } from '../items/item.ts';
import { DifferenceType } from './difference.ts';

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
      async resolve(revision, _, { state }) {
        const { db } = state.service.store;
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
    resolve: (query, { entry }, args, { state }) =>
      state.service.store.db.revision.findMany({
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
    async resolve(_, { from, to }, { state }) {
      const { db } = state.service.store;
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
    ...overrideFields(t),
  }),
});

builder.mutationField('revertItem', (t) =>
  t.field({
    type: EditResultType,
    extensions: EDITORS,
    description:
      "Brings back a revision's fields and texts, as a new revision. Translations that were added since stay. To lift a restriction, it needs `allowWidening`.",
    args: { input: t.arg({ type: RevertItemInput, required: true, description: 'The edit.' }) },
    resolve: (_, { input }, { state }) =>
      editResult(state, async () => {
        const { id, version, revision, publish } = input;
        const planner = revertTo(await itemAtRevision(state.service.store.db, revision));
        return state.service.edit(
          state.key,
          `revertItem to revision ${revision}`,
          (catalog) => planner(catalog, { id, version, publish: publish ?? false }),
          readOverrides(input),
        );
      }),
  }),
);
