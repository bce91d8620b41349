import type { SelectRequest } from '../catalog/request.ts';
import type { Choice } from '../selection/decide/subcontext.ts';
import { resolveRequest } from '../selection/request/request.ts';
import { Selection, type SelectOptions, select } from '../selection/selection.ts';
import type { Entry } from '../selection/snapshot/entry.ts';
import type { Snapshot } from '../selection/snapshot/snapshot.ts';
import { familiesOf } from './family.ts';
import { chooseByKeywords } from './keywords/choose.ts';
import { Task } from './keywords/task.ts';
import { ModelChooser } from './model/chooser.ts';
import type { ChooserModel } from './model/configuration.ts';

type Options = Omit<SelectOptions, 'choice'>;

/** Chooses a request's conditional children, then selects. It answers at once unless it has to ask a model. */
export type Selector = (
  snapshot: Snapshot,
  request: SelectRequest,
  options?: Options,
) => Selection | Promise<Selection>;

/** Chooses by keywords, unless it is given a model. */
export function createSelector(model?: ChooserModel): Selector {
  const chooser = model && new ModelChooser(model);
  return (snapshot, request, options) => {
    const task = request.conditional ? undefined : request.task?.trim();
    if (!task) return select(snapshot, request, options);

    // Only the selection that is returned may fail a strict request.
    const resolved = resolveRequest(snapshot, request);
    const tryWith = (choice?: Choice): Selection => new Selection(snapshot, resolved, { ...options, choice });
    const finish = (choice?: Choice): Selection => select(snapshot, request, { ...options, choice });
    if (chooser) {
      const choice = chooser.choose(tryWith(), task);
      return choice instanceof Promise ? choice.then(finish) : finish(choice);
    }
    const selection = settleKeywords(new Task(task, resolved.situation.language, snapshot.catalog.settings), tryWith);
    return request.strict ? finish(selection.choice) : selection;
  };
}

/** A chosen child takes room, which can change the parents that come after it. So this goes on until none is new. */
function settleKeywords(task: Task, tryWith: (choice: Choice) => Selection): Selection {
  const chosen = new Map<number, readonly string[]>();
  const seen = new Set<Entry>();
  for (;;) {
    const selection = tryWith({ by: 'keywords', chosen });
    const before = chosen.size;
    for (const family of familiesOf(selection)) {
      if (seen.has(family.parent)) continue;
      seen.add(family.parent);
      for (const { child, words } of chooseByKeywords(family, task)) chosen.set(child.item.id, words);
    }
    if (chosen.size === before) return selection;
  }
}
