import type { SelectRequest } from '../../catalog/request.ts';
import type { Snapshot } from '../../selection/snapshot/snapshot.ts';
import { type Goal, partsOf } from './request-part.ts';

/** One request from its parts. Each custom filter is a part of its own, though all of them read `attributes`. */
export function joined(parts: readonly SelectRequest[]): SelectRequest {
  const attributes = parts.flatMap((part) => part.attributes ?? []);
  return Object.assign({}, ...parts, attributes.length > 0 && { attributes });
}

export const canBeFitted = (snapshot: Snapshot, goals: readonly Goal[]): boolean =>
  partsOf(snapshot).every((part) => part.fit(goals));

/** A page, entity, language, roles and attributes that let all of these items pass. Undefined if there are none. */
export function fittingRequest(snapshot: Snapshot, goals: readonly Goal[]): SelectRequest | undefined {
  const parts = partsOf(snapshot).map((part) => part.fit(goals));
  return parts.every((part) => part !== undefined) ? joined(parts) : undefined;
}
