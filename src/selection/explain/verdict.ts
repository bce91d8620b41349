import { VerdictFacts } from './verdict-facts.ts';
import { wordVerdict } from './wording/verdict-message.ts';

/** What became of one item, and why: the facts, and a sentence for a person that is worded from them. */
export class ItemVerdict extends VerdictFacts {
  get message(): string {
    return wordVerdict(this);
  }
}
