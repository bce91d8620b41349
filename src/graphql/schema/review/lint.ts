import type { LintRule } from '../../../review/lint/finding.ts';
import { LINT_RULES, type LintFinding, lint } from '../../../review/lint/index.ts';
import { EDITORS } from '../../access.ts';
import { builder, describedEnum } from '../../builder.ts';
import { pageArgs, pageOf, pageType } from '../../paging.ts';
import { ItemType } from '../items/item.ts';

const LintCodeEnum = describedEnum(
  'LintCode',
  'The rule behind a finding.',
  Object.fromEntries(LINT_RULES.map((rule) => [rule.code, rule.description])),
);

const SeverityEnum = describedEnum<LintRule['severity']>('Severity', 'How much a finding matters.', {
  ERROR: 'Guidance is being lost.',
  WARNING: 'Something is probably not as meant.',
});

const FindingPage = pageType(
  builder.objectRef<LintFinding>('Finding').implement({
    description: 'A probable mistake in the catalog.',
    extensions: EDITORS,
    fields: (t) => ({
      code: t.field({ type: LintCodeEnum, description: 'Its rule.', resolve: ({ rule }) => rule.code }),
      severity: t.field({
        type: SeverityEnum,
        description: 'How much it matters.',
        resolve: ({ rule }) => rule.severity,
      }),
      message: t.exposeString('message', { description: 'What is wrong.' }),
      fix: t.exposeString('fix', { description: 'What to do.' }),
      item: t.field({
        type: ItemType,
        nullable: true,
        description: 'The item that it is about.',
        resolve: ({ entry }, _, { state: { snapshot } }) => entry && { snapshot, entry },
      }),
      agent: t.exposeID('agent', { nullable: true, description: 'The agent that it is about.' }),
    }),
  }),
);

builder.queryField('lint', (t) =>
  t.field({
    type: FindingPage,
    extensions: EDITORS,
    description: 'Probable mistakes in the catalog, errors first.',
    args: { codes: t.arg({ type: [LintCodeEnum], description: 'Only from these rules.' }), ...pageArgs },
    resolve(_, args, { state }) {
      const findings = lint(state.snapshot).filter(({ rule }) => args.codes?.includes(rule.code) ?? true);
      return pageOf(findings, () => findings.length, args);
    },
  }),
);
