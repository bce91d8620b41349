import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Provider } from './schema-text.ts';

const folder = dirname(createRequire(import.meta.url).resolve('@prisma/schema-engine-wasm'));
const engine = await import(pathToFileURL(join(folder, 'schema_engine_bg.js')).href);
const module = new WebAssembly.Module(readFileSync(join(folder, 'schema_engine_bg.wasm')));
engine.__wbg_set_wasm(new WebAssembly.Instance(module, { './schema_engine_bg.js': engine }).exports);

/** The SQL that leads from one Prisma schema to another, by the WebAssembly engine, which needs no download. */
export async function diffSchemas(provider: Provider, from: string | undefined, to: string): Promise<string> {
  const target = (content: string): object => ({ tag: 'schemaDatamodel', files: [{ path: 'schema.prisma', content }] });
  // Comparing two texts never queries, but the engine insists on an adapter.
  const done = async (value: unknown): Promise<object> => ({ ok: true, value });
  const connection = {
    provider: provider === 'sqlite' ? 'sqlite' : 'postgres',
    adapterName: 'none',
    errorRegistry: {},
    queryRaw: () => done({ columnNames: [], columnTypes: [], rows: [] }),
    executeRaw: () => done(0),
    executeScript: () => done(undefined),
    startTransaction: () => done(undefined),
    dispose: () => done(undefined),
  };
  const adapter = { ...connection, connect: () => done(connection), connectToShadowDb: () => done(connection) };
  const schemaEngine = await engine.SchemaEngine.new({ datamodels: [['schema.prisma', to]] }, () => {}, adapter);
  const { stdout } = await schemaEngine.diff({
    from: from === undefined ? { tag: 'empty' } : target(from),
    to: target(to),
    script: true,
    exitCode: false,
    filters: { externalTables: [], externalEnums: [] },
  });
  // The default schema exists, and creating one takes a right that the service's user need not have.
  return stdout.replace(/^-- CreateSchema\n.*\n\n/, '');
}
