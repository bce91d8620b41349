import type { VariablesOf } from '@graphql-typed-document-node/core';
import { useMutation } from '@tanstack/react-query';
import * as api from '../generated/api.ts';
import { announce } from './announce.tsx';
import { type Operation, refresh, request } from './client.ts';
import { askToOverride, isObjection, OVERRIDES } from './overrides.ts';

const MUTATIONS = {
  createItem: api.CreateItemDocument,
  updateItem: api.UpdateItemDocument,
  publishItem: api.PublishItemDocument,
  unpublishItem: api.UnpublishItemDocument,
  discardDraft: api.DiscardDraftDocument,
  revertItem: api.RevertItemDocument,
  deleteTranslation: api.DeleteTranslationDocument,
  deleteItem: api.DeleteItemDocument,
  saveAgent: api.SaveAgentDocument,
  deleteAgent: api.DeleteAgentDocument,
  saveCheck: api.SaveCheckDocument,
  deleteCheck: api.DeleteCheckDocument,
  saveScope: api.SaveScopeDocument,
  deleteScope: api.DeleteScopeDocument,
  saveScopeValue: api.SaveScopeValueDocument,
  saveSection: api.SaveSectionDocument,
  deleteSection: api.DeleteSectionDocument,
  updateSettings: api.UpdateSettingsDocument,
};

/** One edit under the name of its mutation, as `preview` and `impact` take it too. */
export type Edit = { [Name in keyof typeof MUTATIONS]?: VariablesOf<(typeof MUTATIONS)[Name]>['input'] | null };
export type EditResult = api.EditResultFragment;
export type Refusal = Exclude<EditResult, { __typename: 'Saved' }>;

export interface Editing {
  /**
   * Never throws. It gives no result if the request itself failed. `done` is announced on success. While the user is
   * asked whether to override an objection, the edit is still pending.
   */
  run(edit: Edit, done: string): Promise<EditResult | undefined>;
  reset(): void;
  readonly isPending: boolean;
  readonly failure: Refusal | Error | undefined;
}

/** If the server objects and the user overrides that, the very same input goes out again with the override added. */
async function send(edit: Edit, overrides: object = {}): Promise<EditResult> {
  const [name, input] = Object.entries(edit)[0] as [keyof Edit, object];
  const mutation = MUTATIONS[name] as Operation<{ result: EditResult }, { input: object }>;
  const { result } = await request(mutation, { input: { ...input, ...overrides } });
  if (!isObjection(result) || !(await askToOverride(result))) return result;
  return send(edit, { ...overrides, [OVERRIDES[result.__typename].flag]: true });
}

export const isSaved = (result: EditResult | undefined): result is Exclude<EditResult, Refusal> =>
  result?.__typename === 'Saved';

export function useEdit(): Editing {
  const { mutateAsync, reset, isPending, data, error } = useMutation({
    mutationFn: (edit: Edit) => send(edit),
    onSuccess: refresh,
  });
  return {
    async run(edit, done) {
      const result = await mutateAsync(edit).catch(() => undefined);
      if (isSaved(result)) announce(done, result.brokenChecks);
      return result;
    },
    reset,
    isPending,
    failure: error ?? (isSaved(data) ? undefined : data),
  };
}
