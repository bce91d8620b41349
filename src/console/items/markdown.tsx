import { Typography } from '@mantine/core';
import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';

const components: Components = {
  // Showing stored text must not make the browser fetch anything.
  img: ({ alt }) => <em>[Image: {alt}]</em>,
  a: ({ href, children }) => (
    <a href={href || undefined} target="_blank" rel="noreferrer">
      {children}
    </a>
  ),
};

/** HTML in the text is shown as text. */
const Markdown = ({ text }: { text: string }): ReactNode => (
  <Typography fz="sm">
    <ReactMarkdown remarkPlugins={[remarkGfm]} components={components}>
      {text}
    </ReactMarkdown>
  </Typography>
);

export default Markdown;
