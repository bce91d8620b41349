import { select, type Warning } from '../../selection/selection.ts';
import type { Snapshot } from '../../selection/snapshot/snapshot.ts';
import type { WarningCode } from '../../selection/warnings.ts';
import { plainRequests } from '../plain-requests.ts';

/** For each agent, the first of its plain requests' warnings with this code. A catalog without agents is asked as no agent. */
export function* plainWarnings(
  snapshot: Snapshot,
  code: WarningCode,
): Generator<{ agent: string | undefined; warning: Warning }> {
  const { catalog } = snapshot;
  for (const agent of catalog.agents.size > 0 ? catalog.agents.keys() : [undefined]) {
    const warnings = plainRequests(catalog, agent).flatMap((request) => select(snapshot, request).warnings);
    const warning = warnings.find((candidate) => candidate.code === code);
    if (warning) yield { agent, warning };
  }
}

export const forAgent = (agent: string | undefined): string =>
  agent === undefined ? '' : `For the agent "${agent}": `;
