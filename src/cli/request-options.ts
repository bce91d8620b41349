import { type Command, InvalidArgumentError } from 'commander';
import { ScopewiseError } from '../catalog/errors.ts';
import { isUuid } from '../catalog/primitives.ts';
import { parseRequest, type SelectRequest } from '../catalog/request.ts';

export const commaList = (value: string, earlier: string[] = []): string[] => [
  ...earlier,
  ...value
    .split(',')
    .map((part) => part.trim())
    .filter(Boolean),
];

function scopeValues(given: string, earlier: object[] = []): object[] {
  const [, scope, values = ''] = /^([^=]+)=(.*)$/s.exec(given) ?? [];
  if (!scope) throw new InvalidArgumentError('Expected SCOPE=VALUE,VALUE.');
  return [...earlier, { scope, values: commaList(values) }];
}

function entity(given: string): object {
  const [type, bundle, id, ...rest] = given.split(':');
  if (!type || !bundle || rest.length > 0)
    throw new InvalidArgumentError('Expected TYPE:BUNDLE or TYPE:BUNDLE:ID, such as node:article:5.');
  return { type, bundle, ...(id && isUuid(id) ? { uuid: id } : { id }) };
}

function wholeNumber(given: string): number {
  if (!/^-?\d+$/.test(given)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(given);
}

/** One option for each part of a request. */
export const withRequestOptions = (command: Command): Command =>
  command
    .option('--agent <id>', 'the agent that asks')
    .option('--task <text>', 'what it is about to do; chooses conditional children')
    .option('--mode <mode>', 'minimal, relevant or broad')
    .option('--path <path>', "the page's path or URL")
    .option('--aliases <paths>', 'further paths of the same page', commaList)
    .option('--language <code>', "by default the page's language")
    .option('--entity <type:bundle[:id]>', 'the content that it works on', entity)
    .option('--terms <ids>', "the entity's taxonomy terms", commaList)
    .option('--roles <roles>', "the user's roles", commaList)
    .option('--subscriptions <scope=values>', "replaces the agent's in that scope; can be repeated", scopeValues)
    .option('--attributes <scope=values>', 'values for a custom filter; can be repeated', scopeValues)
    .option('--always-include <ids>', 'items to add to always include', commaList)
    .option('--never-include <ids>', 'items to add to never include', commaList)
    .option('--conditional <ids>', 'exactly these conditional children', commaList)
    .option('--max-tokens <n>', 'the budget', wholeNumber)
    .option('--max-global-items <n>', 'how many Global items', wholeNumber)
    .option('--max-items <n>', 'how many items', wholeNumber)
    .option('--overflow <how>', 'shorten or skip')
    .option('--strict', 'fail if a must-have is missing');

export function requestOf({ terms, entity: given, ...request }: { terms?: string[]; entity?: object }): SelectRequest {
  if (terms && !given) throw new ScopewiseError('BAD_REQUEST', '--terms needs --entity.');
  return parseRequest({ ...request, entity: given && { ...given, terms } });
}
