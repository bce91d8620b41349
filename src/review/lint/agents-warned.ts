import { select } from '../../selection/selection.ts';
import type { WarningCode } from '../../selection/warnings.ts';
import { plainRequests } from '../plain-requests.ts';
import type { LintRule } from './finding.ts';

/** Finds the agents whose plain requests get this warning. A catalog without agents is asked as no agent. */
export const agentsWarned =
  (code: WarningCode, fix: string): LintRule['find'] =>
  (snapshot) => {
    const { catalog } = snapshot;
    return (catalog.agents.size > 0 ? [...catalog.agents.keys()] : [undefined]).flatMap((agent) => {
      const [warning] = plainRequests(catalog, agent).flatMap(
        (request) => select(snapshot, request).warning(code) ?? [],
      );
      const subject = agent === undefined ? '' : `For the agent "${agent}": `;
      return warning ? { agent, message: subject + warning.message, fix } : [];
    });
  };
