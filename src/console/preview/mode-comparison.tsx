import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useApi } from '../api/use-api.ts';
import { PreviewDocument, type SelectionMode, SelectionModeHelp } from '../generated/api.ts';
import { StateTag } from '../ui/marks.tsx';
import { Card, Columns } from '../ui/page.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { BUCKETS, entriesOf, MODES, number, OUTCOMES } from '../ui/words.ts';
import { VerdictName } from './buckets.tsx';
import { BudgetBar, BudgetFigure, Legend, Warnings } from './budget-bar.tsx';
import type { Question } from './request-url.ts';

function ModeColumn({ mode, question }: { mode: SelectionMode; question: Question }): ReactNode {
  const query = useApi(PreviewDocument, { ...question, request: { ...question.request, mode } });
  return (
    <Card
      title={MODES[mode]}
      lead={
        <Text size="xs" mih="3lh">
          {SelectionModeHelp[mode]}
        </Text>
      }
    >
      <Loaded query={query}>
        {({ preview }) => (
          <>
            <BudgetFigure answer={preview} />
            <BudgetBar answer={preview} />
            {preview.items.length === 0 && <Empty title="No context" />}
            <ul className="rows">
              {preview.items.map((verdict) => (
                <Group component="li" key={verdict.item.id} gap="xs" wrap="nowrap" align="baseline">
                  <span
                    className="swatch"
                    data-bucket={verdict.bucket}
                    role="img"
                    aria-label={BUCKETS[verdict.bucket ?? 'SUBCONTEXT']}
                  />
                  <Text span inherit flex={1}>
                    <VerdictName verdict={verdict} />{' '}
                    {verdict.outcome === 'SHORTENED' && <StateTag look={OUTCOMES.SHORTENED} />}
                  </Text>
                  <span className="quiet figure">{number(verdict.tokens)}</span>
                </Group>
              ))}
            </ul>
            <Legend answer={preview} />
            <Warnings answer={preview} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

export const ModeComparison = ({ question }: { question: Question }): ReactNode => (
  <Columns width="14rem">
    {entriesOf(MODES).map(([mode]) => (
      <ModeColumn key={mode} mode={mode} question={question} />
    ))}
  </Columns>
);
