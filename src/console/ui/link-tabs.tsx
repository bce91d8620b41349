import type { ReactNode } from 'react';
import { NavLink } from 'react-router';

export interface LinkTab {
  to: string;
  label: ReactNode;
  /** If this is set, the tab is not marked as current on the pages below its path. */
  end?: boolean;
}

export const LinkTabs = ({ label, tabs }: { label: string; tabs: LinkTab[] }): ReactNode => (
  <nav className="tabs" aria-label={label}>
    {tabs.map((tab) => (
      <NavLink key={tab.to} to={tab.to} end={tab.end}>
        {tab.label}
      </NavLink>
    ))}
  </nav>
);
