import { Button, Group, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCatalog } from '../api/catalog.ts';
import { Notices } from '../health/notices.tsx';
import { ImpactReport } from '../ui/impact-report.tsx';
import { Card } from '../ui/page.tsx';
import { Notice } from '../ui/states.tsx';
import { usePostUpdate } from './use-post-update.ts';

export function PostUpdate(): ReactNode {
  const { settings, isAdmin } = useCatalog();
  const { mutate, data: result, error, isPending } = usePostUpdate();
  const canApply = result?.dryRun && result.changed;
  return (
    <Card
      title="Post-update"
      lead="In Drupal, agents can also subscribe to languages, site sections, entity types and terms, so those scopes both filter and rank. The post-update makes them filter only: it removes such subscriptions, now and in every later import. Items keep their values."
    >
      {settings.postUpdated && <Notice tone="good" title="This catalog has had the post-update" />}
      {error && (
        <Notice tone="bad" title="Nothing was changed">
          {error.message}
        </Notice>
      )}
      {result && !result.changed && <Notice tone="neutral">There is nothing left to change.</Notice>}
      {result?.changed && (
        <>
          <Title order={3}>{canApply ? 'Dry run: nothing has been stored yet' : 'What changed'}</Title>
          {result.notices.length > 0 && <Notices notices={result.notices} />}
          <ImpactReport impact={result.impact} />
        </>
      )}
      {isAdmin && (
        <Group gap="xs">
          <Button
            variant={canApply ? 'default' : 'filled'}
            loading={isPending}
            onClick={() => mutate({ dryRun: true })}
          >
            Start a dry run
          </Button>
          {canApply && <Button onClick={() => mutate({ dryRun: false })}>Apply the post-update</Button>}
        </Group>
      )}
    </Card>
  );
}
