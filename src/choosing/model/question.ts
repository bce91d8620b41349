import type { Decision } from '../../selection/decide/decision.ts';
import type { Entry } from '../../selection/snapshot/entry.ts';
import { members } from '../../selection/snapshot/item-set.ts';
import { oneLine } from '../../selection/text.ts';
import { type Family, familiesOf } from '../family.ts';
import { chooseByKeywords } from '../keywords/choose.ts';
import { Task } from '../keywords/task.ts';

const CHILDREN_AT_MOST = 100;
const CHARACTERS_AT_MOST = 500;

export interface Question {
  /** The prompt is JSON, so that neither the task nor a label can pose as another part of it. */
  readonly prompt: string;
  /** The ids of the children that it lists. */
  readonly shown: ReadonlySet<number>;
}

/** What a model is asked: one question about the first parents in the text. It holds no item's content. */
export function questionFor(decision: Decision, task: string): Question {
  const { snapshot, language } = decision;
  const { settings } = snapshot.catalog;
  const clipped = (text: string): string => oneLine(text).slice(0, CHARACTERS_AT_MOST).toWellFormed();
  const describe = (entry: Entry): { label: string; purpose: string } => {
    const { label, purpose } = entry.blockUsed(language).translation;
    return { label: clipped(label), purpose: clipped(purpose) };
  };
  const keywords = new Task(task, language, settings);
  const groups = familiesOf(decision)
    .slice(0, settings.conditionalMaxParents)
    .map((family) => ({
      topic: describe(family.parent),
      options: shortlist(family, keywords).map((child) => ({ id: child.item.id, ...describe(child) })),
    }));
  return {
    prompt: JSON.stringify({ task, groups }),
    shown: new Set(groups.flatMap(({ options }) => options.map(({ id }) => id))),
  };
}

/** The candidates to show the model. If there are too many, those that keywords would choose come first. */
function shortlist(family: Family, task: Task): Entry[] {
  const first: Entry[] = [];
  for (const rank of members(family.candidates)) {
    if (first.length < CHILDREN_AT_MOST) first.push(family.snapshot.order.at(rank));
    else
      return [...new Set([...chooseByKeywords(family, task).map(({ child }) => child), ...first])].slice(
        0,
        CHILDREN_AT_MOST,
      );
  }
  return first;
}
