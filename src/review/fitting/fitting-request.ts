import type { SelectRequest } from '../../catalog/request.ts';
import type { Snapshot } from '../../selection/snapshot/snapshot.ts';
import { type Goal, partsOf } from './request-part.ts';

/** Joins parts into one request. Each custom filter is a part of its own, so their `attributes` are concatenated. */
export function joined(parts: readonly SelectRequest[]): SelectRequest {
  const attributes = parts.flatMap((part) => part.attributes ?? []);
  return Object.assign({}, ...parts, attributes.length > 0 && { attributes });
}

export const canBeFitted = (snapshot: Snapshot, goals: readonly Goal[]): boolean =>
  partsOf(snapshot).every((part) => part.fit(goals));

/**
 * A request that fits these items: a page, entity, language, roles and attributes with which all of them pass
 * admission. It is undefined if no request does.
 */
export function fittingRequest(snapshot: Snapshot, goals: readonly Goal[]): SelectRequest | undefined {
  const parts = partsOf(snapshot).map((part) => part.fit(goals));
  return parts.every((part) => part !== undefined) ? joined(parts) : undefined;
}
