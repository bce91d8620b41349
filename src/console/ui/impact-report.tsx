import { Group, Stack, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCatalog } from '../api/catalog.ts';
import type { ChangeKind, ImpactFragment } from '../generated/api.ts';
import { StateTag } from './marks.tsx';
import { Notice } from './states.tsx';
import { type Look, languageName, number } from './words.ts';

const CHANGES: Record<ChangeKind, Look> = {
  ENTERS: ['Enters', 'good'],
  RESTORED: ['Whole again', 'good'],
  REWORDED: ['Reworded', 'accent'],
  CUT: ['Cut', 'caution'],
  LEAVES: ['Leaves', 'bad'],
};

export function ImpactReport({ impact }: { impact: ImpactFragment }): ReactNode {
  const { agentLabel } = useCatalog();
  return (
    <Stack>
      {impact.brokenChecks.map(({ check, failures }) => (
        <Notice key={check.id} tone="bad" title={`The check “${check.id}” would fail`}>
          {failures.map(({ message }) => message).join(' ')}
        </Notice>
      ))}
      {impact.mendedChecks.map(({ check }) => (
        <Notice key={check.id} tone="good" title={`The check “${check.id}” would pass again`} />
      ))}
      {impact.requests.map(({ agent, check, language, tokensBefore, tokensAfter, changes }) => (
        <div key={`${agent} ${check} ${language}`}>
          <Group className="band" justify="space-between" gap={4}>
            <Title order={3}>
              {check ? `Check “${check}”` : agentLabel(agent)}, in {languageName(language)}
            </Title>
            <span className="quiet figure">
              {number(tokensBefore)} → {number(tokensAfter)} tokens
            </span>
          </Group>
          <ul className="rows">
            {changes.map(({ itemId, label, kind, message }) => (
              <li key={itemId}>
                <StateTag look={CHANGES[kind]} /> <span className="name">{label}</span>
                <div className="quiet">{message}</div>
              </li>
            ))}
          </ul>
        </div>
      ))}
      {impact.requests.length === 0 && (
        <Notice tone="neutral" title="No change for any agent’s plain request, or for a check">
          A plain request names no page or entity. Requests that do may still change: save one as a check to have it
          compared here.
        </Notice>
      )}
    </Stack>
  );
}
