import type { ReactNode } from 'react';
import type { NoticeFragment } from '../generated/api.ts';

export const Notices = ({ notices }: { notices: NoticeFragment[] }): ReactNode => (
  <ul className="rows">
    {notices.map(({ code, message, fix }) => (
      <li key={`${code} ${message}`}>
        {message}
        <div className="quiet">{fix}</div>
      </li>
    ))}
  </ul>
);
