import { InputFieldBuilder } from '@pothos/core';
import { givenAgentSchema } from '../../catalog/agent.ts';
import { EDITS, type Edit, type EditName } from '../../catalog/edits/index.ts';
import { ScopewiseError, within } from '../../catalog/errors.ts';
import { itemFieldsSchema } from '../../catalog/item.ts';
import { fieldsTakingNull } from '../../catalog/parse-input.ts';
import { settingsSchema } from '../../catalog/settings.ts';
import { omit, omitNulls } from '../../common/records.ts';
import { builder } from '../builder.ts';
import { agentEditForms } from './agent-edit-forms.ts';
import { checkEditForms } from './check-edit-forms.ts';
import type { EditForm } from './edit-form.ts';
import { EditResultType, editResult } from './edit-result.ts';
import { OVERRIDES, overrideFields, readOverrides } from './exposure.ts';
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

/** In these, null is a value: none, everyone, or the default from the settings. Anywhere else it means "left out". */
const TAKES_NULL: Partial<Record<EditName, readonly string[]>> = {
  createItem: fieldsTakingNull(itemFieldsSchema),
  updateItem: fieldsTakingNull(itemFieldsSchema),
  saveAgent: fieldsTakingNull(givenAgentSchema),
  saveScopeValue: ['label', 'uuid'],
  updateSettings: fieldsTakingNull(settingsSchema),
};

const readEdit = (name: EditName, input: object): Edit => [
  name,
  FORMS[name].read(omitNulls(omit({ ...input }, Object.keys(OVERRIDES)), TAKES_NULL[name])),
];

for (const name of NAMES) {
  const { description, access, input } = FORMS[name];
  input.addFields(() => overrideFields(new InputFieldBuilder(builder, 'InputObject')));
  builder.mutationField(name, (t) =>
    t.field({
      type: EditResultType,
      description,
      extensions: access,
      args: { input: t.arg({ type: input, required: true, description: 'The edit.' }) },
      resolve: (_, args, { visit }) =>
        editResult(visit, () => {
          const [, given] = readEdit(name, args.input);
          return visit.service.edit(
            visit.key,
            name,
            (catalog) => EDITS[name](catalog, given),
            readOverrides(args.input),
          );
        }),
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
