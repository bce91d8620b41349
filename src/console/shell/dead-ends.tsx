import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRouteError } from 'react-router';
import { TextLink } from '../ui/marks.tsx';
import { Page } from '../ui/page.tsx';
import { Empty, Notice } from '../ui/states.tsx';

export const NotFoundPage = ({ what = 'page' }: { what?: string }): ReactNode => (
  <Page title="Not found">
    <div className="card">
      <Empty icon={Compass} title={`There is no such ${what}`}>
        It may have been deleted. <TextLink to="/">Go to Preview</TextLink>
      </Empty>
    </div>
  </Page>
);

export const CrashPage = (): ReactNode => (
  <Page title="Something went wrong">
    <Notice tone="bad" title="Reload the page to go on">
      {String(useRouteError())}
    </Notice>
  </Page>
);
