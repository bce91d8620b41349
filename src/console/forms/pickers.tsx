import { MultiSelect } from '@mantine/core';
import { partition, uniq, uniqBy } from 'es-toolkit';
import { type KeyboardEvent, type ReactNode, useEffect, useState } from 'react';
import { useApi, useSettled } from '../api/use-api.ts';
import { useItemLabel } from '../api/use-item-label.ts';
import { ItemOptionsDocument, ValueOptionsDocument } from '../generated/api.ts';
import { labelOf } from '../ui/marks.tsx';
import type { Labelled } from './fields.tsx';
import type { Field } from './use-form.ts';

interface Option {
  value: string;
  label: string;
}

type PickerProps = Partial<Labelled> & { id?: string; 'aria-label'?: string };

interface Search {
  text: string;
  setText(text: string): void;
  isOpen: boolean;
  setOpen(isOpen: boolean): void;
}

function useSearch(): Search {
  const [text, setText] = useState('');
  const [isOpen, setOpen] = useState(false);
  return { text, setText, isOpen, setOpen };
}

/** A list that the server searches, since it may have thousands of entries. */
function Picker({
  search,
  options,
  chosen,
  status,
  isCurrent,
  hint,
  onChange,
  placeholder,
  ...rest
}: PickerProps &
  Field<string[]> & {
    search: Search;
    options: Option[];
    chosen: Option[];
    status: string;
    /** Whether the options are the server's answer to the text that is typed now. */
    isCurrent: boolean;
    hint(value: string): string;
  }): ReactNode {
  const named = rest.value.map(
    (value) => [...chosen, ...options].find((option) => option.value === value) ?? { value, label: value },
  );
  const offered = new Set(options.map(({ value }) => value));
  const choose = (values: string[]): void => {
    search.setOpen(false);
    search.setText('');
    onChange(values);
  };

  // Enter takes the first option, but only once the server has answered. Otherwise the label of a known value would be
  // added as a new value.
  const [isEntered, setEntered] = useState(false);
  const onKeyDown = (event: KeyboardEvent<HTMLInputElement>): void => {
    const list = document.getElementById(event.currentTarget.getAttribute('aria-controls') ?? '');
    const takesFirst =
      event.key === 'Enter' &&
      !event.nativeEvent.isComposing &&
      search.text.trim() !== '' &&
      !list?.querySelector('[data-combobox-selected]');
    if (takesFirst) event.preventDefault();
    setEntered(takesFirst);
  };
  useEffect(() => {
    if (!isEntered || !isCurrent) return;
    setEntered(false);
    if (search.text && options[0]) choose(uniq([...rest.value, options[0].value]));
  });

  return (
    <MultiSelect
      {...rest}
      searchable
      hidePickedOptions
      onKeyDown={onKeyDown}
      placeholder={rest.value.length > 0 ? undefined : placeholder}
      data={uniqBy([...named, ...options], ({ value }) => value)}
      filter={({ options: all }) => all.filter((option) => 'value' in option && offered.has(option.value))}
      renderOption={({ option }) => (
        <span>
          {option.label} <span className="quiet">{hint(option.value)}</span>
        </span>
      )}
      nothingFoundMessage={status}
      searchValue={search.text}
      onSearchChange={search.setText}
      dropdownOpened={search.isOpen}
      onDropdownOpen={() => search.setOpen(true)}
      onDropdownClose={() => search.setOpen(false)}
      onChange={choose}
    />
  );
}

/** Values of one scope: those that the catalog knows, or a new one. */
export function ValuePicker({ scope, ...props }: PickerProps & Field<string[]> & { scope: string }): ReactNode {
  const search = useSearch();
  const typed = search.text.trim();
  const asked = useSettled(typed);
  const { data, error, isFetching } = useApi(
    ValueOptionsDocument,
    { scope, search: asked, chosen: props.value },
    { enabled: search.isOpen || props.value.length > 0 },
  );
  const { values = [], labels = [] } = data?.scope?.named ?? {};
  const reads = (text: string): string => text.toLowerCase();
  const found = (data?.scope?.values.nodes ?? []).filter(({ value, label }) =>
    reads(`${value} ${label}`).includes(reads(typed)),
  );
  const [exact, partial] = partition(found, ({ value, label }) => value === typed || reads(label) === reads(typed));
  const isCurrent = asked === typed && !isFetching;
  const isNew = isCurrent && typed !== '' && exact.length === 0;
  return (
    <Picker
      placeholder="Choose or type"
      {...props}
      search={search}
      isCurrent={isCurrent}
      options={[...exact, ...partial, ...(isNew ? [{ value: typed, label: typed }] : [])]}
      chosen={values.map((value, index) => ({ value, label: labels[index] ?? value }))}
      hint={(value) => (isNew && value === typed ? '(new)' : found.some(({ label }) => label === value) ? '' : value)}
      status={error?.message ?? (isCurrent ? 'Type to add a value' : 'Loading…')}
    />
  );
}

/** Picks one item, and gives its id. */
export function ItemPicker({
  value,
  onChange,
  topLevel,
  ...props
}: PickerProps & Field<string | null> & { topLevel?: true }): ReactNode {
  const search = useSearch();
  const asked = useSettled(search.text.trim());
  const filter = { text: asked || null, topLevel };
  const found = useApi(ItemOptionsDocument, { filter }, { enabled: search.isOpen });
  const label = useItemLabel(value);
  return (
    <Picker
      placeholder="Search items"
      {...props}
      search={search}
      isCurrent={asked === search.text.trim() && !found.isFetching}
      value={value ? [value] : []}
      onChange={(values) => onChange(values.at(-1) ?? null)}
      options={found.data?.items.nodes.map((node) => ({ value: node.id, label: labelOf(node) })) ?? []}
      chosen={value ? [{ value, label }] : []}
      hint={(id) => `#${id}`}
      status={found.error?.message ?? (found.isFetching ? 'Loading…' : 'No item matches')}
    />
  );
}
