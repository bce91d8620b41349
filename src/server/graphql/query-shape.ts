import { type DocumentNode, type FieldNode, type FragmentDefinitionNode, Kind, type SelectionSetNode } from 'graphql';
import { ScopewiseError } from '../../catalog/errors.ts';
import { LIMITS } from '../../catalog/limits.ts';

export const pastLimit = (message: string): ScopewiseError => new ScopewiseError('TOO_LARGE', message);

export const fragmentsOf = ({ definitions }: DocumentNode): Map<string, FragmentDefinitionNode> =>
  new Map(definitions.flatMap((node) => (node.kind === Kind.FRAGMENT_DEFINITION ? [[node.name.value, node]] : [])));

/** One key of the answer, with the number of the query's fields that merge into it. */
interface AnswerKey {
  fields: number;
  readonly below: Map<string, AnswerKey>;
}

const newAnswerKey = (): AnswerKey => ({ fields: 0, below: new Map() });

/** The work of comparing a field with another. It grows with the field's arguments, because validation prints them. */
const effortOf = ({ arguments: args = [] }: FieldNode): number =>
  1 + ((args.at(-1)?.loc?.end ?? 0) - (args[0]?.loc?.start ?? 0)) / 20;

/**
 * Refuses a query that repeats fields or fragments too often. Validation compares every two fields that merge, and
 * execution spreads every fragment, so a short query could keep either busy for minutes. The caller must have checked
 * that the fragments have no cycles.
 */
export function limitRepetition(document: DocumentNode): void {
  const fragments = fragmentsOf(document);
  let [selections, comparisons] = [0, 0];
  const walk = (set: SelectionSetNode | undefined, parent: AnswerKey): void => {
    for (const node of set?.selections ?? []) {
      if (++selections > LIMITS.queryFields)
        throw pastLimit(`With its fragments spread, the query has more than ${LIMITS.queryFields} fields.`);
      if (node.kind === Kind.FRAGMENT_SPREAD) walk(fragments.get(node.name.value)?.selectionSet, parent);
      else if (node.kind === Kind.INLINE_FRAGMENT) walk(node.selectionSet, parent);
      else {
        const name = (node.alias ?? node.name).value;
        const key = parent.below.get(name) ?? newAnswerKey();
        parent.below.set(name, key);
        comparisons += key.fields++ * effortOf(node);
        if (comparisons > LIMITS.queryRepeatedPairs)
          throw pastLimit(`The query repeats fields such as "${name}" too often in one place. Ask for each once.`);
        walk(node.selectionSet, key);
      }
    }
  };
  for (const node of document.definitions)
    if (node.kind === Kind.OPERATION_DEFINITION) walk(node.selectionSet, newAnswerKey());
}

/**
 * Refuses variables that hold too many values. GraphQL checks the type of every value, and does so before any limit on
 * a list's length applies.
 */
export function limitVariables(variables: unknown): void {
  const waiting = [variables];
  for (let values = 0; waiting.length > 0; ) {
    const value = waiting.pop();
    if (typeof value !== 'object' || value === null) continue;
    const parts = Array.isArray(value) ? value : Object.values(value);
    values += parts.length;
    if (values > LIMITS.variableValues)
      throw pastLimit(`The variables hold more than ${LIMITS.variableValues} values.`);
    for (const part of parts) waiting.push(part);
  }
}
