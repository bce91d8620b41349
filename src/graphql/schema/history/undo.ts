import { eraseItem } from '../../../../sync/jobs/erase-item.ts';
import { authorOf, requireLevel } from '../../../access/key.ts';
import { impactOf } from '../../../review/impact/impact.ts';
import type { Erased } from '../../../store/history/erase.ts';
import { findUndoTarget, type UndoTarget, undo } from '../../../store/history/undo.ts';
import type { Committed, Plan } from '../../../store/store.ts';
import { ADMINS, EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';
import { pageArgs, pageOf } from '../../paging.ts';
import { REFUSAL_TYPES, refusalTypeOf, unlessRefused } from '../edits/edit-result.ts';
import { ExposurePage, overrideFields, readOverrides } from '../edits/exposure.ts';
import { CheckResultType } from '../review/check.ts';
import { ImpactType } from '../review/impact.ts';
import { CommitType } from './commit.ts';

const UndoneType = builder.objectRef<Committed<Plan> & { target: UndoTarget }>('Undone').implement({
  description: 'What an undo did, or in a dry run would do.',
  extensions: EDITORS,
  fields: (t) => ({
    commit: t.field({
      type: CommitType,
      description: 'The commit that it takes back.',
      resolve: ({ target }) => target.commit,
    }),
    version: t.exposeInt('version', {
      nullable: true,
      description: "The new commit's number. Null in a dry run, and if there was nothing left to take back.",
    }),
    impact: t.field({
      type: ImpactType,
      description: 'What it does to the answers that agents and checks get.',
      resolve: ({ before, after }, _, { state }) => impactOf(before, after, state.service.selector),
    }),
    exposed: t.field({
      type: ExposurePage,
      args: pageArgs,
      description: 'The items whose restrictions it lifts. Unless there are none, it needs `allowWidening`.',
      resolve: ({ exposed }, args) => pageOf(exposed, () => exposed.length, args),
    }),
    brokenChecks: t.expose('brokenChecks', { type: [CheckResultType], description: 'The checks that it breaks.' }),
  }),
});

const UndoResultType = builder.unionType('UndoResult', {
  description: 'A commit is taken back, or that is refused for a reason that a client can act on.',
  types: [UndoneType, ...REFUSAL_TYPES],
  resolveType: (result) => ('code' in result ? refusalTypeOf(result) : 'Undone'),
});

const UndoInput = builder.inputType('UndoInput', {
  description: 'Which commit to take back.',
  fields: (t) => ({
    version: t.int({ description: "The commit's `version`. Left out, the latest that changed the catalog." }),
    dryRun: t.boolean({
      description: 'Store nothing, and report what the write guard would refuse in place of refusing it.',
    }),
    ...overrideFields(t),
  }),
});

const ErasedType = builder.objectRef<Erased>('Erased').implement({
  description: "A deleted item's texts are gone.",
  extensions: ADMINS,
  fields: (t) => ({
    itemId: t.exposeID('id', { description: "The item's id." }),
    version: t.exposeInt('version', { description: 'The commit that records it.' }),
  }),
});

builder.mutationFields((t) => ({
  undo: t.field({
    type: UndoResultType,
    extensions: EDITORS,
    description:
      'Takes one commit back, as a new commit, and leaves later edits alone. An editor can undo only a commit that changed nothing but items and checks.',
    args: { input: t.arg({ type: UndoInput, defaultValue: {}, description: 'Which commit, and how.' }) },
    async resolve(_, args, { state }) {
      const [{ store }, input] = [state.service, args.input ?? {}];
      const target = await findUndoTarget(store.db, input.version ?? undefined);
      if (target.changes.some(({ kind }) => kind !== 'item' && kind !== 'check'))
        requireLevel(
          state.key,
          'ADMIN',
          `Undoing version ${target.commit.version}, which changed more than items and checks,`,
        );
      const options = { ...readOverrides(input), author: authorOf(state.key), dryRun: input.dryRun ?? false };
      return unlessRefused(state, async () => {
        const undone = await undo(store, target, options);
        if (!options.dryRun) {
          // Keys may have lost or regained an agent.
          await state.service.catchUp();
          state.snapshot = undone.after;
        }
        return { ...undone, target };
      });
    },
  }),
  eraseItem: t.field({
    type: ErasedType,
    extensions: ADMINS,
    description:
      "Erases a deleted item's texts from its history and from usage records, for good. It can then no longer be brought back.",
    args: { id: t.arg.id({ required: true, description: "The deleted item's id or UUID." }) },
    resolve: (_, { id }, { state: { service, key } }) =>
      eraseItem(service.store, service.config.databaseUrl, authorOf(key), id),
  }),
}));
