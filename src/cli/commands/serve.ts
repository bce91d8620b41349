import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { readSyncConfiguration, SYNC_VARIABLE_NAMES } from '../../../sync/jobs/environment.ts';
import { count } from '../../common/lists.ts';
import { configWarnings, readConfig } from '../../config.ts';
import { example, logStream, print } from '../output.ts';
import { openStore } from '../with-store.ts';

interface ServeOptions {
  port?: string;
  host?: string;
  example?: boolean;
  signInLink?: boolean;
}

/** How long stopping may take. Kubernetes allows 30 seconds by default. */
const STOP_MS = 28_000;

/**
 * The listeners are never removed. npm passes on a Ctrl-C that the terminal has already sent, and that second signal
 * must not kill the server while it stops.
 */
const stopSignal = (): Promise<string> =>
  new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));

async function serve(options: ServeOptions): Promise<void> {
  const { env } = process;
  const config = readConfig(
    {
      ...env,
      SCOPEWISE_PORT: options.port ?? env.SCOPEWISE_PORT,
      SCOPEWISE_HOST: options.host ?? env.SCOPEWISE_HOST,
    },
    readSyncConfiguration,
  );
  // These modules are loaded here, so that no other command waits for them.
  const [{ createLog }, { Service }, { startServer }, { LINK_MINUTES }, { loadExample }, prometheus] =
    await Promise.all([
      import('../../service/log.ts'),
      import('../../service/service.ts'),
      import('../../server/server.ts'),
      import('../../server/auth/sign-in.ts'),
      import('../../example/load-example.ts'),
      import('prom-client'),
    ]);
  const log = createLog(config, logStream);
  for (const warning of configWarnings(env, SYNC_VARIABLE_NAMES)) log.warn(warning);
  // On a large machine V8 lets garbage grow to three times the live heap, which here holds the whole catalog.
  setFlagsFromString('--heap-growing-percent=50');
  const store = await openStore();
  if (options.example) await loadExample(store);
  const service = await Service.start(store, config, log);
  prometheus.collectDefaultMetrics({ register: service.metrics.registry });
  try {
    const server = await startServer(service);
    const stopped = stopSignal();
    print(
      `Scopewise serves ${count(store.snapshot.order.size, store.head.example ? 'example item' : 'item')} at ${server.url}/graphql`,
    );
    if (!config.isDeployed && (options.signInLink ?? process.stdout.isTTY)) {
      print(
        `\nSign in with a link. Each works once, for ${LINK_MINUTES} minutes.\n  Console   ${server.signInLink('/')}\n  GraphiQL  ${server.signInLink('/graphql')}`,
      );
    }
    log.info({ signal: await stopped }, 'Stopping, once the requests under way have finished.');
    setTimeout(() => {
      log.error('Stopped without an answer from the database. The latest usage records may be lost.');
      process.exit(1);
    }, STOP_MS).unref();
    await server.close();
  } finally {
    await service.stop();
  }
}

export const serveCommand = new Command('serve')
  .description('serve the console at /, GraphQL at /graphql and MCP at /mcp')
  .option('--port <n>', 'default: 4000')
  .option('--host <host>', 'default: 127.0.0.1')
  .option('--example', 'load the example catalog if the database is new')
  .option('--sign-in-link', 'print a sign-in link (default: only in a terminal; never in production)')
  .option('--no-sign-in-link', 'print none, even in a terminal')
  .addHelpText('after', example('scopewise serve --port 8080'))
  .action(serve);
