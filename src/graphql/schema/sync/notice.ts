import type { Notice } from '../../../catalog/writes/import-report.ts';
import { EDITORS } from '../../access.ts';
import { builder } from '../../builder.ts';

export const NoticeType = builder.objectRef<Notice>('Notice').implement({
  description: 'A remark on an import, a sync or an export, such as a value that could not be carried over.',
  extensions: EDITORS,
  fields: (t) => ({
    code: t.exposeString('code', { description: 'A stable name for scripts to test, such as `SCOPE_UNKNOWN`.' }),
    message: t.exposeString('message', { description: 'What happened.' }),
    fix: t.exposeString('fix', { description: 'What to do about it.' }),
  }),
});
