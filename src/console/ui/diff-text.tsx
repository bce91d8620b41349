import type { ReactNode } from 'react';
import type { DifferenceFragment } from '../generated/api.ts';

export const DiffText = ({ parts }: Pick<DifferenceFragment, 'parts'>): ReactNode =>
  parts.map(({ text, added, removed }, position) => {
    const Mark = added ? 'ins' : removed ? 'del' : 'span';
    return <Mark key={position}>{text}</Mark>;
  });
