import { Group, Stack, Text } from '@mantine/core';
import { uniq } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import { useItemLabel } from '../api/use-item-label.ts';
import { ChoiceField } from '../forms/fields.tsx';
import { ItemPicker } from '../forms/pickers.tsx';
import type { Field } from '../forms/use-form.ts';
import type { AnswerFragment, Bucket } from '../generated/api.ts';
import { BUCKETS } from '../ui/words.ts';

export interface Expectations {
  includes: string[];
  excludes: string[];
  buckets: { item: string; bucket: Bucket }[];
}

type Presence = 'includes' | 'excludes';
const PRESENCES: Record<Presence, string> = { includes: 'Included', excludes: 'Absent' };

interface Props extends Field<Expectations> {
  /** What the request gets now. */
  delivered: AnswerFragment['items'];
}

const withPresence = (lists: Expectations, item: string, presence: Presence | null): Expectations => ({
  ...lists,
  includes: lists.includes.filter((other) => other !== item).concat(presence === 'includes' ? item : []),
  excludes: lists.excludes.filter((other) => other !== item).concat(presence === 'excludes' ? item : []),
});

function Row({ item, delivered, value, onChange }: Props & { item: string }): ReactNode {
  const now = delivered.find((verdict) => verdict.item.id === item);
  const label = useItemLabel(item, now?.translation.label);
  const otherBuckets = value.buckets.filter((expected) => expected.item !== item);
  return (
    <Group component="li" gap="4px 0.5rem" py={6}>
      <Text size="sm" flex="1 1 11rem">
        {label}
      </Text>
      <div className="expectation">
        <ChoiceField<Presence>
          aria-label={`${label} must be`}
          unset="In or out"
          options={PRESENCES}
          value={value.includes.includes(item) ? 'includes' : value.excludes.includes(item) ? 'excludes' : null}
          onChange={(presence) => onChange(withPresence(value, item, presence))}
        />
        <ChoiceField<Bucket>
          aria-label={`Bucket of ${label}`}
          unset="Any bucket"
          options={{ ...BUCKETS, ...(now?.bucket && { [now.bucket]: `${BUCKETS[now.bucket]} (as now)` }) }}
          value={value.buckets.find((expected) => expected.item === item)?.bucket ?? null}
          onChange={(bucket) => onChange({ ...value, buckets: otherBuckets.concat(bucket ? { item, bucket } : []) })}
        />
      </div>
    </Group>
  );
}

/** What a check expects of each item. */
export function ItemExpectations(props: Props): ReactNode {
  const { value, onChange, delivered } = props;
  const expected = [...value.includes, ...value.excludes, ...value.buckets.map(({ item }) => item)];
  // A row keeps its place, also when nothing is expected of it any more.
  const [shown, setShown] = useState<string[]>([]);
  const items = uniq([...shown, ...expected]);
  if (items.length > shown.length) setShown(items);
  const add = (item: string | null): void => {
    if (!item || expected.includes(item)) return;
    onChange(
      withPresence(value, item, delivered.some((verdict) => verdict.item.id === item) ? 'includes' : 'excludes'),
    );
  };
  return (
    <Stack gap={6} role="group" aria-label="What it expects">
      <Text size="sm" fw={500}>
        What it expects
      </Text>
      <Text size="xs" c="dimmed" mt={-4}>
        An item that is shortened counts as neither included nor absent.
      </Text>
      <ul className="rows">
        {items.map((item) => (
          <Row key={item} item={item} {...props} />
        ))}
      </ul>
      <ItemPicker aria-label="Add an item" placeholder="Add an item" value={null} onChange={add} />
    </Stack>
  );
}
