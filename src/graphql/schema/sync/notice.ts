import type { Notice } from '../../../catalog/writes/import-report.ts';
import { EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';

export const NoticeType = builder.objectRef<Notice>('Notice').implement({
  description: 'Something that could not be carried over or resolved, or that you should know.',
  extensions: EDITORS,
  fields: (t) => ({
    code: t.exposeString('code', { description: 'Stable, for scripts, such as `SCOPE_UNKNOWN`.' }),
    message: t.exposeString('message', { description: 'What happened.' }),
    fix: t.exposeString('fix', { description: 'What to do about it.' }),
  }),
});
