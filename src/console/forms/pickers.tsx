import { MultiSelect } from '@mantine/core';
import { uniqBy } from 'es-toolkit';
import { type ReactNode, useState } from 'react';
import { useApi, useSettled } from '../api/use-api.ts';
import { ChosenItemDocument, ItemOptionsDocument, ValueOptionsDocument } from '../generated/api.ts';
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
    hint(value: string): string;
  }): ReactNode {
  const named = rest.value.map(
    (value) => [...chosen, ...options].find((option) => option.value === value) ?? { value, label: value },
  );
  const offered = new Set(options.map(({ value }) => value));
  return (
    <MultiSelect
      {...rest}
      searchable
      hidePickedOptions
      selectFirstOptionOnChange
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
      onChange={(values) => {
        search.setOpen(false);
        onChange(values);
      }}
    />
  );
}

/** Values of one scope: those that the catalog knows, or a new one. */
export function ValuePicker({ scope, ...props }: PickerProps & Field<string[]> & { scope: string }): ReactNode {
  const search = useSearch();
  const typed = search.text.trim();
  const { data, error, isPending } = useApi(
    ValueOptionsDocument,
    { scope, search: useSettled(typed), chosen: props.value },
    { enabled: search.isOpen || props.value.length > 0 },
  );
  const { values = [], labels = [] } = data?.scope?.named ?? {};
  const reads = (text: string): string => text.toLowerCase();
  const found = (data?.scope?.values.nodes ?? []).filter(({ value, label }) =>
    reads(`${value} ${label}`).includes(reads(typed)),
  );
  const isNew = typed !== '' && !found.some(({ value, label }) => value === typed || reads(label) === reads(typed));
  return (
    <Picker
      placeholder="Choose or type"
      {...props}
      search={search}
      options={isNew ? [...found, { value: typed, label: typed }] : found}
      chosen={values.map((value, index) => ({ value, label: labels[index] ?? value }))}
      hint={(value) => (isNew && value === typed ? '(new)' : found.some(({ label }) => label === value) ? '' : value)}
      status={error?.message ?? (isPending ? 'Loading…' : 'Type to add a value')}
    />
  );
}

/** One item, by id. */
export function ItemPicker({
  value,
  onChange,
  topLevel,
  ...props
}: PickerProps & Field<string | null> & { topLevel?: true }): ReactNode {
  const search = useSearch();
  const filter = { text: useSettled(search.text.trim()) || null, topLevel };
  const found = useApi(ItemOptionsDocument, { filter }, { enabled: search.isOpen });
  const item = useApi(ChosenItemDocument, { id: value ?? '' }, { enabled: value !== null }).data?.item;
  return (
    <Picker
      placeholder="Search items"
      {...props}
      search={search}
      value={value ? [value] : []}
      onChange={(values) => onChange(values.at(-1) ?? null)}
      options={found.data?.items.nodes.map((node) => ({ value: node.id, label: labelOf(node) })) ?? []}
      chosen={item ? [{ value: item.id, label: labelOf(item) }] : []}
      hint={(id) => `#${id}`}
      status={found.error?.message ?? (found.isFetching ? 'Loading…' : 'No item matches')}
    />
  );
}
