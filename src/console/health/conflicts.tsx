import { Box, Button, Group, Stack, Title } from '@mantine/core';
import { diffWordsWithSpace } from 'diff';
import { CircleCheck } from 'lucide-react';
import { type ReactNode, useMemo } from 'react';
import { useCatalog } from '../api/catalog.ts';
import { useAction, useApi } from '../api/use-api.ts';
import { announce } from '../api/use-edit.ts';
import { usePaging } from '../api/use-paging.ts';
import { ConflictsDocument, type ConflictsQuery, ResolveConflictsDocument, type SyncSide } from '../generated/api.ts';
import { DiffText } from '../ui/diff-text.tsx';
import { AdminsOnly, labelOf, Verbatim } from '../ui/marks.tsx';
import { Card, Columns } from '../ui/page.tsx';
import { Pager } from '../ui/pager.tsx';
import { Empty, Loaded, Notice } from '../ui/states.tsx';
import { humanize } from '../ui/words.ts';

type Conflict = ConflictsQuery['syncConflicts'][number];

function readable(json: string | null): string {
  if (json === null) return '(absent)';
  const value: unknown = JSON.parse(json);
  return typeof value === 'string' ? value : JSON.stringify(value, null, 2);
}

/** One side's value, with the words marked that the other side lacks. */
function SideText({ own, other }: { own: string; other: string }): ReactNode {
  const changes = useMemo(() => diffWordsWithSpace(other, own, { timeout: 100 }), [own, other]);
  if (!changes) return own;
  return (
    <DiffText
      parts={changes.filter(({ removed }) => !removed).map(({ value, ...marks }) => ({ ...marks, text: value }))}
    />
  );
}

function ConflictCard({
  conflict,
  isPending,
  resolve,
}: {
  conflict: Conflict;
  isPending: boolean;
  resolve(side: SyncSide): void;
}): ReactNode {
  const { isAdmin } = useCatalog();
  const { item, kind, subject, path } = conflict;
  const sides = [
    { side: 'LOCAL', title: 'Here', own: conflict.local, other: conflict.drupal, action: 'Keep ours' },
    { side: 'DRUPAL', title: 'In Drupal', own: conflict.drupal, other: conflict.local, action: 'Take Drupal’s' },
  ] as const;
  return (
    <Card
      title={[item ? labelOf(item) : `${humanize(kind)} ${subject}`, ...path.slice(-1).map(humanize)].join(' › ')}
      lead={conflict.message}
    >
      <Columns width="18rem">
        {sides.map(({ side, title, own, other, action }) => (
          <Stack key={side} gap={6}>
            <Group justify="space-between">
              <Title order={3}>{title}</Title>
              {isAdmin && (
                <Button variant="default" size="xs" disabled={isPending} onClick={() => resolve(side)}>
                  {action}
                </Button>
              )}
            </Group>
            <Verbatim label={title}>
              <SideText own={readable(own)} other={readable(other)} />
            </Verbatim>
          </Stack>
        ))}
      </Columns>
      <details>
        <summary>What both had before</summary>
        <Box mt={6}>
          <Verbatim label="Before">{readable(conflict.base)}</Verbatim>
        </Box>
      </details>
    </Card>
  );
}

export function Conflicts(): ReactNode {
  const paging = usePaging(10);
  const query = useApi(ConflictsDocument, paging.variables);
  const { mutate, error, isPending } = useAction(ResolveConflictsDocument);
  return (
    <Loaded query={query}>
      {({ syncConflicts }) => (
        <>
          {error && (
            <Notice tone="bad" title="The conflict was not resolved">
              {error.message}
            </Notice>
          )}
          {syncConflicts.length > 0 ? (
            <AdminsOnly what="which side wins" />
          ) : (
            <div className="card">
              <Empty icon={CircleCheck} title="No open conflicts">
                When a field changes both here and in Drupal, it keeps its value here until you decide.
              </Empty>
            </div>
          )}
          {syncConflicts.map((conflict) => (
            <ConflictCard
              key={conflict.id}
              conflict={conflict}
              isPending={isPending}
              resolve={(prefer) =>
                mutate({ ids: [conflict.id], prefer }, { onSuccess: () => announce('Conflict resolved') })
              }
            />
          ))}
          <Pager paging={paging} page={syncConflicts} />
        </>
      )}
    </Loaded>
  );
}
