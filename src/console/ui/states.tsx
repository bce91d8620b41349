import { Button, Skeleton, Stack, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { CircleAlert, CircleCheck, Inbox, Info, type LucideIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { queryClient } from '../api/client.ts';
import { problemsIn } from '../api/problems.ts';
import { ProblemList } from './problem-list.tsx';
import type { Tone } from './words.ts';

const ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  good: CircleCheck,
  caution: TriangleAlert,
  bad: CircleAlert,
};

export function Notice({ tone, title, children }: { tone: Tone; title?: string; children?: ReactNode }): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === 'bad' ? 'alert' : undefined}>
      <Icon size={17} />
      <Stack gap={4} flex={1} miw={0}>
        {title && (
          <Text size="sm" fw={600}>
            {title}
          </Text>
        )}
        {children}
      </Stack>
    </div>
  );
}

export function Empty({
  icon: Icon = Inbox,
  title,
  children,
}: {
  icon?: LucideIcon;
  title: string;
  children?: ReactNode;
}): ReactNode {
  return (
    <Stack align="center" ta="center" gap={6} py="xl" maw="28rem" mx="auto">
      <Icon size={28} strokeWidth={1.5} className="quiet" />
      <Text size="sm" fw={600}>
        {title}
      </Text>
      <div className="quiet">{children}</div>
    </Stack>
  );
}

export const Loading = (): ReactNode => (
  <Stack role="status" aria-label="Loading" gap="sm" py="xs" w="100%">
    {['40%', '100%', '85%'].map((width) => (
      <Skeleton key={width} h={18} w={width} />
    ))}
  </Stack>
);

const LoadError = ({ error }: { error: Error }): ReactNode =>
  problemsIn(error).length > 0 ? (
    <Notice tone="bad" title="This needs correcting first">
      <ProblemList failure={error} />
    </Notice>
  ) : (
    <Notice tone="bad" title="This could not be loaded">
      {error.message}
      <Button variant="default" size="xs" w="fit-content" mt={4} onClick={() => queryClient.invalidateQueries()}>
        Try again
      </Button>
    </Notice>
  );

/** The loading and error states of a query. What was loaded stays when a later read fails, and with it any form. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children(data: Data): ReactNode;
}): ReactNode {
  return (
    <Stack data-stale={query.isPlaceholderData}>
      {query.error && <LoadError error={query.error} />}
      {query.data === undefined ? !query.error && <Loading /> : children(query.data)}
    </Stack>
  );
}
