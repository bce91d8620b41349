import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { chooserOf } from './support.ts';

/** Scores the keyword chooser on a set of tasks in fixtures/, counting each pair of a task and a child. */
export function evaluate(set) {
  const families = parse(readFileSync(new URL(`fixtures/${set}.yaml`, import.meta.url), 'utf8'));
  const results = families.flatMap(({ children, tasks, ...options }) => {
    const choose = chooserOf(children, options);
    return Object.entries(tasks).map(([task, wanted]) => ({ task, wanted, chosen: choose(task) }));
  });
  const total = (pick) => results.flatMap(pick).length;
  return {
    tasks: results.length,
    wanted: total(({ wanted }) => wanted),
    chosen: total(({ chosen }) => chosen),
    right: total(({ wanted, chosen }) => chosen.filter((id) => wanted.includes(id))),
    mistakes: results.filter(({ wanted, chosen }) => wanted.join() !== chosen.join()),
  };
}
