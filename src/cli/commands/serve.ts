import { once } from 'node:events';
import { Command } from 'commander';
import { readConfig } from '../../config.ts';
import { count } from '../../selection/wording/lists.ts';
import { example, print } from '../output.ts';
import { openStore } from '../with-store.ts';

interface ServeOptions {
  port?: string;
  host?: string;
  example?: boolean;
  signInLink?: boolean;
}

async function serve(options: ServeOptions): Promise<void> {
  const { env } = process;
  const config = readConfig({
    ...env,
    SCOPEWISE_PORT: options.port ?? env.SCOPEWISE_PORT,
    SCOPEWISE_HOST: options.host ?? env.SCOPEWISE_HOST,
  });
  // Loaded here, so that no other command waits for them.
  const [{ createLog }, { Service }, { startServer }, { LINK_MINUTES }, { loadExample }] = await Promise.all([
    import('../../service/log.ts'),
    import('../../service/service.ts'),
    import('../../server/server.ts'),
    import('../../server/sign-in.ts'),
    import('../../example/load-example.ts'),
  ]);
  const store = await openStore();
  if (options.example) await loadExample(store);
  const service = await Service.start(store, config, createLog(config));
  try {
    const server = await startServer(service);
    const stopped = Promise.race([once(process, 'SIGTERM'), once(process, 'SIGINT')]);
    print(
      `Scopewise serves ${count(store.snapshot.order.size, store.head.example ? 'example item' : 'item')} at ${server.url}/graphql`,
    );
    if (options.signInLink ?? process.stdout.isTTY) {
      print(
        `\nSign in with a link. Each works once, for ${LINK_MINUTES} minutes.\n  GraphiQL  ${server.signInLink('/graphql')}`,
      );
    }
    await stopped;
    await server.close();
  } finally {
    await service.stop();
  }
}

export const serveCommand = new Command('serve')
  .description('serve GraphQL at /graphql')
  .option('--port <n>', 'default: 4000')
  .option('--host <host>', 'default: 127.0.0.1')
  .option('--example', 'load the example catalog if the database is new')
  .option('--sign-in-link', 'print a sign-in link (default: only in a terminal)')
  .option('--no-sign-in-link', 'print none, even in a terminal')
  .addHelpText('after', example('scopewise serve --port 8080'))
  .action(serve);
