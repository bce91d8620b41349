import { Text } from '@mantine/core';
import { type ReactNode, useCallback } from 'react';
import type { Editing } from '../api/use-edit.ts';
import { ItemLink, Verbatim } from '../ui/marks.tsx';
import { Notice } from '../ui/states.tsx';
import { humanize, number } from '../ui/words.ts';

interface Props {
  failure: Editing['failure'];
  theirs?: object;
}

const placeOf = (path: string[]): string =>
  path
    .filter((part) => part !== 'fields' && part !== 'translations')
    .map(humanize)
    .join(' › ');

function Cause({ failure, theirs }: Props): ReactNode {
  if (!failure || failure instanceof Error) return failure?.message;
  switch (failure.__typename) {
    case 'InvalidInput':
      return failure.problems.map(({ path, message }) => (
        <div key={`${path} ${message}`}>
          {path.length > 0 && `${placeOf(path)}: `}
          {message}
        </div>
      ));
    case 'StillInUse': {
      const { nodes, totalCount } = failure.items;
      return (
        <>
          {failure.message}
          {nodes.map((item) => (
            <ItemLink key={item.id} item={item} />
          ))}
          {totalCount > nodes.length && `and ${number(totalCount - nodes.length)} more`}
        </>
      );
    }
    case 'VersionConflict':
      if (failure.currentVersion === null)
        return `Someone else has deleted this.${theirs ? ' What you typed is still here to copy.' : ''}`;
      return (
        <>
          {failure.message} {theirs && 'What you typed is still here.'}
          {Object.entries(theirs ?? {}).map(([name, value]) => (
            <div key={name}>
              <Text size="sm" fw={500} my={4}>
                Saving again replaces their “{placeOf(name.split('.'))}”:
              </Text>
              <Verbatim label={`Their ${name}`}>{typeof value === 'string' ? value : JSON.stringify(value)}</Verbatim>
            </div>
          ))}
        </>
      );
  }
}

/** Why an edit was not stored. It comes into view, since the button that was pressed may be far from it. */
export function Failure(props: Props): ReactNode {
  const reveal = useCallback((element: HTMLElement | null) => void element?.scrollIntoView({ block: 'nearest' }), []);
  if (!props.failure) return null;
  return (
    <div ref={reveal}>
      <Notice tone="bad" title="Nothing was saved">
        <Cause {...props} />
      </Notice>
    </div>
  );
}
