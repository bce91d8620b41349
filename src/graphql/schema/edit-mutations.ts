import type { Edit, EditName } from '../../catalog/edits/index.ts';
import { ScopewiseError, within } from '../../catalog/errors.ts';
import { builder } from '../builder.ts';
import { agentEditForms } from './agent-edit-forms.ts';
import { checkEditForms } from './check-edit-forms.ts';
import type { EditForm } from './edit-form.ts';
import { EditResultType, editResult } from './edit-result.ts';
import { itemEditForms } from './item-edit-forms.ts';
import { scopeEditForms } from './scope-edit-forms.ts';
import { updateSettings } from './settings-edit-form.ts';

const FORMS: Record<EditName, EditForm> = {
  ...itemEditForms,
  ...agentEditForms,
  ...scopeEditForms,
  ...checkEditForms,
  updateSettings,
};
const NAMES = Object.keys(FORMS) as EditName[];

/** Clients send null for "none" in these, where the catalog's schemas expect nothing. */
const NULL_MEANS_LEFT_OUT = new Set(['version', 'language', 'publish', 'unpublishDependents']);

const readEdit = (name: EditName, input: object): Edit => [
  name,
  FORMS[name].read(
    Object.fromEntries(Object.entries(input).filter(([key, value]) => value !== null || !NULL_MEANS_LEFT_OUT.has(key))),
  ),
];

for (const name of NAMES) {
  const { description, access, input } = FORMS[name];
  builder.mutationField(name, (t) =>
    t.field({
      type: EditResultType,
      description,
      extensions: access,
      args: { input: t.arg({ type: input, required: true, description: 'The edit.' }) },
      resolve: (_, args, { visit }) =>
        editResult(visit, () => visit.service.edit(visit.key, readEdit(name, args.input))),
    }),
  );
}

export const EditInput = builder.inputType('EditInput', {
  description:
    'An unsaved edit: exactly one of these, each as the mutation of that name takes it. Item edits count as published.',
  fields: (t) =>
    Object.fromEntries(
      NAMES.map((name) => [name, t.field({ type: FORMS[name].input, description: FORMS[name].description })]),
    ),
});

export function readEdits(inputs: readonly Partial<Record<EditName, object | null>>[] | null | undefined): Edit[] {
  return (inputs ?? []).map((input, index) => {
    const [name, ...others] = NAMES.filter((candidate) => input[candidate]);
    if (!name || others.length > 0)
      throw new ScopewiseError('BAD_REQUEST', `edits[${index}] must have exactly one field.`);
    return within(['edits', index, name], () => readEdit(name, input[name] as object));
  });
}
