import type { SelectRequest } from '../catalog/request.ts';
import { type Selection, type SelectOptions, select } from '../selection/selection.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';

/** Chooses a request's conditional children, then selects. It answers at once unless it has to ask a model. */
export type Selector = (
  snapshot: Snapshot,
  request: SelectRequest,
  options?: Omit<SelectOptions, 'choice'>,
) => Selection | Promise<Selection>;

export const createSelector = (): Selector => select;
