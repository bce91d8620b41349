import { Checkbox, Group, SegmentedControl, Text, TextInput } from '@mantine/core';
import { uniqBy } from 'es-toolkit';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useCatalog } from '../api/catalog.ts';
import { useApi, useSettled } from '../api/use-api.ts';
import { usePaging } from '../api/use-paging.ts';
import { AgentItemsDocument, type StoredAgentFragment } from '../generated/api.ts';
import { ItemLink, labelOf, StateTag, Tag } from '../ui/marks.tsx';
import { Card, Columns } from '../ui/page.tsx';
import { Pager } from '../ui/pager.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { count, STATUSES } from '../ui/words.ts';

export type Lists = Record<'alwaysInclude' | 'neverInclude', string[]>;
type Row = StoredAgentFragment['alwaysInclude'][number];

const CHOICES = [
  { value: 'default', label: 'Default', help: 'Its scopes and the subscriptions decide.' },
  { value: 'alwaysInclude', label: 'Always include', help: 'A must-have on every request, whatever its filters say.' },
  { value: 'neverInclude', label: 'Never include', help: 'Kept from this agent, even if it is Global or guaranteed.' },
];

/** An agent may name an item by its id or by its UUID. */
const namesOf = ({ reference, item }: Row): string[] => (item ? [reference, item.id, item.uuid] : [reference]);
const keyOf = (row: Row): string => row.item?.id ?? row.reference;
const nameOf = (row: Row): string => (row.item ? labelOf(row.item) : row.reference);

interface Props {
  agent: StoredAgentFragment;
  lists: Lists;
  onChange(lists: Lists): void;
}

export function Overrides({ agent, lists, onChange }: Props): ReactNode {
  const { isAdmin } = useCatalog();
  const [search, setSearch] = useState('');
  const [onlyOverrides, setOnlyOverrides] = useState(false);
  const [touched, setTouched] = useState<Row[]>([]);
  const filter = useSettled({ text: search.trim() || null });
  const paging = usePaging(10, filter);
  const query = useApi(AgentItemsDocument, { filter, ...paging.variables });
  const overridden = uniqBy([...agent.alwaysInclude, ...agent.neverInclude, ...touched], keyOf);

  const choiceOf = (row: Row): string =>
    (['neverInclude', 'alwaysInclude'] as const).find((list) =>
      namesOf(row).some((name) => lists[list].includes(name)),
    ) ?? 'default';
  const choose = (row: Row, choice: string): void => {
    const next = (list: keyof Lists): string[] => [
      ...lists[list].filter((name) => !namesOf(row).includes(name)),
      ...(list === choice ? [row.reference] : []),
    ];
    setTouched([...touched, row]);
    onChange({ alwaysInclude: next('alwaysInclude'), neverInclude: next('neverInclude') });
  };

  const list = (rows: Row[]): ReactNode =>
    rows.length === 0 ? (
      <Empty title={onlyOverrides ? 'No overrides here' : 'No items here'} />
    ) : (
      <ul className="rows">
        {rows.map((row) => {
          const [text, choice] = [row.item?.translation, choiceOf(row)];
          return (
            <li key={keyOf(row)} className="verdict">
              <div>
                {row.item ? (
                  <ItemLink item={row.item} />
                ) : (
                  <>
                    {row.reference} <Tag tone="caution">Not in the catalog</Tag>
                  </>
                )}{' '}
                {text && <span className="quiet figure">· {count(text.tokens, 'token')}</span>}{' '}
                {text && text.status !== 'PUBLISHED' && <StateTag look={STATUSES[text.status]} />}
              </div>
              <SegmentedControl
                size="xs"
                aria-label={nameOf(row)}
                color={{ alwaysInclude: 'brand', neverInclude: 'red.9' }[choice]}
                data={CHOICES.map(({ value, label }) => ({ value, label }))}
                readOnly={!isAdmin}
                value={choice}
                onChange={(next) => choose(row, next)}
              />
            </li>
          );
        })}
      </ul>
    );

  return (
    <Card title="Items" lead="Overrule the ranking for single items.">
      <Columns width="11rem">
        {CHOICES.map(({ label, help }) => (
          <div key={label}>
            <Text size="xs" fw={600}>
              {label}
            </Text>
            <Text size="xs" c="dimmed">
              {help}
            </Text>
          </div>
        ))}
      </Columns>
      <Group>
        <TextInput
          flex="1 1 12rem"
          aria-label="Search items"
          placeholder="Search items"
          leftSection={<Search size={15} />}
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
        <Checkbox
          label={`Only overrides (${lists.alwaysInclude.length + lists.neverInclude.length})`}
          checked={onlyOverrides}
          onChange={(event) => setOnlyOverrides(event.currentTarget.checked)}
        />
      </Group>
      {onlyOverrides ? (
        list(overridden.filter((row) => nameOf(row).toLowerCase().includes(search.trim().toLowerCase())))
      ) : (
        <Loaded query={query}>
          {({ items }) => (
            <>
              {list(items.nodes.map((item) => ({ reference: item.id, item })))}
              <Pager paging={paging} page={items} />
            </>
          )}
        </Loaded>
      )}
    </Card>
  );
}
