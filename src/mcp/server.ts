import { type CallToolResult, McpServer, type StandardSchemaWithJSON } from '@modelcontextprotocol/server';
import type { Logger } from 'pino';
import type { z } from 'zod';
import { ScopewiseError } from '../catalog/errors.ts';
import { memoize } from '../common/memoize.ts';
import { PACKAGE } from '../package-file.ts';
import type { Consumer } from './consumer.ts';
import { explainContextItem } from './tools/explain-context-item.ts';
import { getRelevantContext } from './tools/get-relevant-context.ts';
import { listContextItems } from './tools/list-context-items.ts';
import { loadContextItems } from './tools/load-context-items.ts';
import type { Tool } from './tools/tool.ts';

const TOOLS: readonly Tool[] = [getRelevantContext, listContextItems, loadContextItems, explainContextItem];

const INSTRUCTIONS =
  "This server has the organisation's written guidance for you. Call get_relevant_context before you start on a task, and follow what it returns. If you need more, use list_context_items, then load_context_items.";

const READ_ONLY = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

/**
 * Converts a tool's schema to JSON Schema once. Over HTTP each request gets a new server, which would convert it again.
 */
const converted = memoize(({ '~standard': standard }: z.ZodObject): StandardSchemaWithJSON<Record<string, unknown>> => {
  const options = { target: 'draft-2020-12' };
  const [input, output] = [standard.jsonSchema.input(options), standard.jsonSchema.output(options)];
  return { '~standard': { ...standard, jsonSchema: { input: () => input, output: () => output } } };
});

export function createMcpServer(consumer: Consumer, log: Logger): McpServer {
  const server = new McpServer(
    { name: 'scopewise', title: 'Scopewise', version: PACKAGE.version },
    { instructions: INSTRUCTIONS, capabilities: { tools: { listChanged: false } } },
  );
  for (const tool of TOOLS) {
    const { name, title, description, input, output } = tool;
    server.registerTool(
      name,
      { title, description, inputSchema: converted(input), outputSchema: converted(output), annotations: READ_ONLY },
      (args) => call(tool, consumer, args, log),
    );
  }
  return server;
}

async function call(
  tool: Tool,
  consumer: Consumer,
  args: Record<string, unknown>,
  log: Logger,
): Promise<CallToolResult> {
  try {
    const result = await tool.run(consumer, consumer.backend.snapshot(), args);
    const text = tool.asText?.(result) ?? JSON.stringify(result);
    return { content: [{ type: 'text', text }], structuredContent: result };
  } catch (error) {
    const expected = error instanceof ScopewiseError;
    if (!expected) log.error({ err: error, tool: tool.name }, 'Unexpected error.');
    return { content: [{ type: 'text', text: expected ? error.message : 'Unexpected error.' }], isError: true };
  }
}
