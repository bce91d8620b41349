import { requestStream } from './requests.ts';
import { siteOf } from './site.ts';

export const selecting = (fields) => `query ($request: SelectRequest!) { select(request: $request) { ${fields} } }`;
const SELECT = selecting('text tokens items { item { id } bucket score reason }');

const toolCall = ({ path }) => ({
  jsonrpc: '2.0',
  id: 1,
  method: 'tools/call',
  params: { name: 'get_relevant_context', arguments: { path, task: 'Write a short history of the company.' } },
});

/** A running server with a believable catalog, and the loads that it can be put under. */
export async function serving(size) {
  const site = await siteOf(size);
  const server = await site.serve();
  const next = requestStream(size);
  const target = { url: server.url, key: site.key };
  const loads = {
    empty: { ...target, nextBody: () => '{"query":"{ __typename }"}', expected: '"Query"' },
    select: {
      ...target,
      nextBody: () => JSON.stringify({ query: SELECT, variables: { request: next() } }),
      expected: '"reason"',
    },
    mcp: {
      ...target,
      path: '/mcp?agent=agent_1',
      nextBody: () => JSON.stringify(toolCall(next())),
      expected: 'guidance:',
    },
  };
  const trackUsage = async (usageTracking) => {
    const { settings } = await server.ask('{ settings { version } }');
    await server.ask('mutation ($input: UpdateSettingsInput!) { updateSettings(input: $input) { __typename } }', {
      input: { ...settings, usageTracking },
    });
  };
  return { ...server, site, next, loads, trackUsage };
}
