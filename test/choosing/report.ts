// Prints the keyword chooser's figures for docs/integrations.md.
import { evaluate } from './evaluate.ts';

const { tasks, wanted, chosen, right } = evaluate('held-out');
const percent = (total) => Math.round((100 * right) / total);
console.log(
  `On ${tasks} model-labelled tasks, precision is ${percent(chosen)}% (${right} of ${chosen} children chosen) ` +
    `and recall is ${percent(wanted)}% (${right} of ${wanted} needed).`,
);
