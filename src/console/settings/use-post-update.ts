import { type UseMutationResult, useMutation } from '@tanstack/react-query';
import { announce } from '../api/announce.tsx';
import { ApiError, refresh, request } from '../api/client.ts';
import { askToOverride } from '../api/overrides.ts';
import { PostUpdateDocument, type PostUpdateMutation } from '../generated/api.ts';

type PostUpdateResult = PostUpdateMutation['postUpdate'] & { dryRun: boolean };

const send = async (dryRun: boolean, allowBrokenChecks: boolean): Promise<PostUpdateResult> => ({
  ...(await request(PostUpdateDocument, { dryRun, allowBrokenChecks })).postUpdate,
  dryRun,
});

/** A dry run stores nothing, so it allows broken checks in order to list them. */
const dryRun = (): Promise<PostUpdateResult> => send(true, true);

/**
 * Runs the post-update. If a blocking check refuses it and the user does not override that, the result is that of a dry
 * run.
 */
async function apply(): Promise<PostUpdateResult> {
  try {
    return await send(false, false);
  } catch (error) {
    if (!(error instanceof ApiError && error.code === 'BREAKS_CHECK')) throw error;
  }
  // The error names the checks only in a message for API clients, so a new dry run supplies them.
  const planned = await dryRun();
  const checks = planned.impact.brokenChecks.filter(({ check }) => check.blocking);
  return (await askToOverride({ __typename: 'BreaksChecks', checks })) ? send(false, true) : planned;
}

export const usePostUpdate = (): UseMutationResult<PostUpdateResult, Error, { dryRun: boolean }> =>
  useMutation({
    mutationFn: (options) => (options.dryRun ? dryRun() : apply()),
    onSuccess(outcome) {
      if (outcome.changed && !outcome.dryRun) announce('Post-update applied', outcome.impact.brokenChecks);
    },
    onSettled: refresh,
  });
