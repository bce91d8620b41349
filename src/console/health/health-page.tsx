import type { ReactNode } from 'react';
import { Outlet } from 'react-router';
import { useApi } from '../api/use-api.ts';
import { HealthCountsDocument } from '../generated/api.ts';
import { LinkTabs } from '../ui/link-tabs.tsx';
import { Tag } from '../ui/marks.tsx';
import { Page } from '../ui/page.tsx';
import { number, type Tone } from '../ui/words.ts';

const counted = (label: string, tone: Tone, total = 0): ReactNode => (
  <>
    {label} {total > 0 && <Tag tone={tone}>{number(total)}</Tag>}
  </>
);

export function HealthPage(): ReactNode {
  const { data } = useApi(HealthCountsDocument, {});
  return (
    <Page title="Health" lead="Whether your guidance reaches the agents that need it.">
      <LinkTabs
        label="Health"
        tabs={[
          { to: '/health', end: true, label: counted('Findings', 'caution', data?.lint.totalCount) },
          {
            to: '/health/checks',
            label: counted('Checks', 'bad', data?.checks.filter(({ result }) => !result.passed).length),
          },
          { to: '/health/usage', label: 'Usage' },
          { to: '/health/sync', label: 'Sync' },
          { to: '/health/conflicts', label: counted('Conflicts', 'bad', data?.sync.conflictCount) },
        ]}
      />
      <Outlet />
    </Page>
  );
}
