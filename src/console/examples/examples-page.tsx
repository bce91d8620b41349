import { Group, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { BucketIntro } from '../agents/bucket-intro.tsx';
import { StateTag, Tag, TextLink } from '../ui/marks.tsx';
import { Card, Columns, Page } from '../ui/page.tsx';
import { Notice } from '../ui/states.tsx';
import type { Look } from '../ui/words.ts';

interface Example {
  title: string;
  story: string;
  setup: string[];
  cases: [situation: string, outcome: Look, why: string][];
}

const IN: Look = ['Included', 'good'];
const OUT: Look = ['Not included', 'bad'];

const EXAMPLES: Example[] = [
  {
    title: 'A. A filter makes an item eligible',
    story:
      'You write house rules for articles, and filter them to articles. The agent subscribes to nothing that they have.',
    setup: ['Entity types: Include Article', 'Inclusion mode: Ranked'],
    cases: [
      ['On an article, in Minimal mode', OUT, 'It passes the filter, but nothing brings it in.'],
      [
        'On an article, in Relevant mode',
        ['If there is room', 'caution'],
        'It comes after every item that matches a subscription.',
      ],
      ['On a product', OUT, 'The filter rules it out.'],
    ],
  },
  {
    title: 'B. Guaranteed when relevant',
    story: 'The same item, with one change: its inclusion mode.',
    setup: ['Entity types: Include Article', 'Inclusion mode: Guaranteed when relevant'],
    cases: [
      ['On an article, in any mode', IN, 'It goes ahead of all ranked items. If a limit cuts it, you get a warning.'],
      [
        'With no entity in the request',
        ['Not guaranteed', 'caution'],
        'It passes the filter, but only a match guarantees.',
      ],
      ['On a product', OUT, 'The filter still rules it out.'],
    ],
  },
  {
    title: 'C. An agent always includes it',
    story: 'The item from A again. This time the change is on one agent’s page.',
    setup: ['Entity types: Include Article', 'On the agent: Always include'],
    cases: [
      [
        'For that agent, even on a product',
        IN,
        'Always include skips the filters. It must still be published, open to the user’s roles, and fit.',
      ],
      ['For any other agent', ['As in A', 'neutral'], 'An override belongs to one agent.'],
    ],
  },
  {
    title: 'D. A match cannot outweigh a filter',
    story: 'A French style guide has a use case that the agent subscribes to, and a language filter.',
    setup: ['Use cases: Writing', 'Languages: Include French'],
    cases: [
      ['In French', ['Ranked', 'good'], 'It passes the filter, and the use case gives it a score.'],
      ['In English', OUT, 'Filters come first, so its score never counts.'],
    ],
  },
];

export const ExamplesPage = (): ReactNode => (
  <Page
    title="Worked examples"
    lead={
      <>
        How scopes decide what an agent gets. Try each with your own items in <TextLink to="/">Preview</TextLink>.
      </>
    }
  >
    <Notice tone="accent" title="If I scope an item to articles only, will it always be injected?">
      No. The filter keeps it away from other content, and on an article it still competes for the budget. To have it on
      every article, make it guaranteed when relevant, as in B.
    </Notice>
    <BucketIntro withoutLink />
    {[EXAMPLES.slice(0, 2), EXAMPLES.slice(2)].map((pair) => (
      <Columns key={pair[0]?.title}>
        {pair.map(({ title, story, setup, cases }) => (
          <Card key={title} title={title} lead={story}>
            <Group gap={6}>
              {setup.map((step) => (
                <Tag key={step} tone="accent">
                  {step}
                </Tag>
              ))}
            </Group>
            <ul className="rows">
              {cases.map(([situation, outcome, why]) => (
                <Stack component="li" key={situation} gap={2}>
                  <Group justify="space-between" gap={4}>
                    <Text size="sm" fw={550}>
                      {situation}
                    </Text>
                    <StateTag look={outcome} />
                  </Group>
                  <span className="quiet">{why}</span>
                </Stack>
              ))}
            </ul>
          </Card>
        ))}
      </Columns>
    ))}
  </Page>
);
