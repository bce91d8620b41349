import type { RequestEntity, SelectRequest } from '../../../catalog/request.ts';
import type { EveryField } from '../../../common/every-field.ts';
import { builder } from '../../builder.ts';
import { ModeEnum, OverflowEnum } from '../enums.ts';
import { ScopeValuesInput } from '../scope-values.ts';

const EntityInput = builder.inputType('EntityInput', {
  description: 'The piece of content that the agent works on.',
  fields: (t) =>
    ({
      type: t.string({ required: true, description: 'Such as `node`.' }),
      bundle: t.string({ required: true, description: 'Such as `article`.' }),
      id: t.id({ description: 'Leave it and `uuid` out for an unsaved entity.' }),
      uuid: t.id({ description: 'Serves in place of `id`.' }),
      terms: t.idList({
        description: 'Its taxonomy terms, by id or UUID. Left out, they are unknown; an empty list means none.',
      }),
    }) satisfies EveryField<RequestEntity>,
});

export const SelectRequestInput = builder.inputType('SelectRequest', {
  description:
    "Who asks, and in which situation. A mode or limit that is left out is the agent's, or else the settings'.",
  fields: (t) =>
    ({
      agent: t.id({ description: 'The agent whose subscriptions, overrides and limits apply.' }),
      task: t.string({
        description: 'What the agent is about to do. It only chooses conditional children, and is never stored.',
      }),
      mode: t.field({ type: ModeEnum, description: 'How much comes in.' }),
      subscriptions: t.field({
        type: [ScopeValuesInput],
        description: "Replaces the agent's, in each scope that it names.",
      }),
      alwaysInclude: t.idList({ description: "Items, by id or UUID, to add to the agent's always include." }),
      neverInclude: t.idList({ description: "Items, by id or UUID, to add to the agent's never include." }),
      conditional: t.idList({ description: 'Exactly these conditional children, whatever the task.' }),
      language: t.string({ description: "By default the page's language, or else the default language." }),
      path: t.string({ description: "The page's path or URL." }),
      aliases: t.stringList({ description: 'Further paths of the same page.' }),
      referer: t.string({ description: 'Stands for the page if there is no `path`.' }),
      entity: t.field({ type: EntityInput, description: 'The content that the agent works on.' }),
      roles: t.stringList({
        description: "The user's roles. None means `anonymous`; any other also gives `authenticated`.",
      }),
      attributes: t.field({ type: [ScopeValuesInput], description: 'Values for custom filter scopes.' }),
      maxTokens: t.int({ description: 'The budget for `text`.' }),
      maxGlobalItems: t.int({ description: 'How many Global items come in.' }),
      maxItems: t.int({ description: 'How many items come in, not counting children that follow a parent.' }),
      overflow: t.field({ type: OverflowEnum, description: 'What happens to an item that does not fit.' }),
      strict: t.boolean({
        description: 'Fail with `STRICT_VIOLATION` rather than return a text that lacks a must-have.',
      }),
    }) satisfies EveryField<SelectRequest>,
});
