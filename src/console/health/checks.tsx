import { Button, Group, Stack, Text } from '@mantine/core';
import { ListChecks } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link } from 'react-router';
import { useApi } from '../api/use-api.ts';
import { isSaved, useEdit } from '../api/use-edit.ts';
import { Dialog } from '../forms/dialog.tsx';
import { ChecksDocument, type ChecksQuery } from '../generated/api.ts';
import { previewPath } from '../preview/request-url.ts';
import { StateTag, TextLink } from '../ui/marks.tsx';
import { Card } from '../ui/page.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { allOf, count } from '../ui/words.ts';

type Check = ChecksQuery['checks'][number];

const expectationsOf = ({ expect: { includes, excludes, buckets, maxTokens } }: Check): string =>
  allOf(
    [
      includes.length > 0 && `${count(includes.length, 'item')} whole`,
      excludes.length > 0 && `${count(excludes.length, 'item')} absent`,
      buckets.length > 0 && `${count(buckets.length, 'item')} in a certain bucket`,
      maxTokens !== null && `at most ${count(maxTokens, 'token')}`,
    ].filter((part) => part !== false),
  );

function DeleteCheckDialog({ check: { id, version }, onClose }: { check: Check; onClose(): void }): ReactNode {
  const editing = useEdit();
  const remove = async (): Promise<unknown> =>
    isSaved(await editing.run({ deleteCheck: { id, version } }, 'Check deleted')) && onClose();
  return (
    <Dialog
      title={`Delete the check “${id}”`}
      action="Delete"
      danger
      state={editing}
      onSubmit={remove}
      onClose={onClose}
    >
      Edits will no longer be tested against it.
    </Dialog>
  );
}

export function Checks(): ReactNode {
  const query = useApi(ChecksDocument, {});
  const [doomed, setDoomed] = useState<Check>();
  return (
    <Card title="Checks" lead="Saved requests with what their answers must be, run just now against what is published.">
      <Loaded query={query}>
        {({ checks }) =>
          checks.length === 0 ? (
            <Empty icon={ListChecks} title="No checks yet">
              Make a request in <TextLink to="/">Preview</TextLink>, and save it as a check.
            </Empty>
          ) : (
            <ul className="rows">
              {checks.map((check) => (
                <li key={check.id} className="verdict">
                  <Stack gap={2}>
                    <Group gap="xs" fw={550}>
                      <StateTag look={check.result.passed ? ['Passes', 'good'] : ['Fails', 'bad']} />
                      {check.id}
                    </Group>
                    {check.description}
                    <span className="quiet">Expects {expectationsOf(check)}.</span>
                    {check.result.failures.map(({ message }) => (
                      <Text key={message} size="sm" c="var(--bad)">
                        {message}
                      </Text>
                    ))}
                  </Stack>
                  <Group gap="xs">
                    <Button component={Link} to={previewPath(JSON.parse(check.request))} variant="default" size="xs">
                      Open in Preview
                    </Button>
                    <Button
                      variant="default"
                      size="xs"
                      aria-label={`Delete ${check.id}`}
                      onClick={() => setDoomed(check)}
                    >
                      Delete…
                    </Button>
                  </Group>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {doomed && <DeleteCheckDialog check={doomed} onClose={() => setDoomed(undefined)} />}
    </Card>
  );
}
