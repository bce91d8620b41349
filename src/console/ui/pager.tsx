import { ActionIcon, Group } from '@mantine/core';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Paging } from '../api/use-paging.ts';
import { number } from './words.ts';

interface CountedPage {
  nodes: readonly unknown[];
  totalCount: number;
  pageInfo: { hasNextPage: boolean; endCursor: string | null };
}

/** `page` is a counted page, or a plain list that goes on after its last id. */
export function Pager({
  paging,
  page,
}: {
  paging: Paging;
  page: CountedPage | readonly { id: string | number }[];
}): ReactNode {
  const { skipped, variables } = paging;
  const [size, total, cursor] =
    'nodes' in page
      ? [page.nodes.length, ` of ${number(page.totalCount)}`, page.pageInfo.hasNextPage && page.pageInfo.endCursor]
      : [page.length, '', page.length === variables.first && String(page.at(-1)?.id)];
  if (!cursor && skipped === 0) return null;
  return (
    <Group justify="flex-end" gap="xs">
      <span className="quiet figure" aria-live="polite">
        {size > 0 ? `${number(skipped + 1)}–${number(skipped + size)}${total}` : 'No more'}
      </span>
      <ActionIcon
        variant="default"
        size="lg"
        aria-label="Previous page"
        disabled={skipped === 0}
        onClick={paging.previous}
      >
        <ChevronLeft size={16} />
      </ActionIcon>
      <ActionIcon
        variant="default"
        size="lg"
        aria-label="Next page"
        disabled={!cursor}
        onClick={() => cursor && paging.next(cursor)}
      >
        <ChevronRight size={16} />
      </ActionIcon>
    </Group>
  );
}
