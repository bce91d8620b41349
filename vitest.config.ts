import { createRequire } from 'node:module';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Two copies of graphql would turn every error into "Unexpected error."
  resolve: { alias: [{ find: /^graphql$/, replacement: createRequire(import.meta.url).resolve('graphql') }] },
  test: {
    // Much of a test's time is spent waiting for a process that it started.
    maxWorkers: '100%',
    restoreMocks: true,
    unstubEnvs: true,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'main',
          // Files share a worker, so that each does not load the product, Prisma and the tokenizer again.
          isolate: false,
          // A test fails if it reaches no assertion, such as one whose loop had nothing to go through.
          expect: { requireAssertions: true },
          include: ['test/**/*.test.ts'],
          exclude: ['test/shared/**', 'test/package/**', 'test/drupal/**'],
        },
      },
      { extends: true, test: { name: 'shared', include: ['test/shared/**/*.test.ts'] } },
      // Every file changes the same site, so they take turns.
      { extends: true, test: { name: 'drupal', include: ['test/drupal/**/*.test.ts'], fileParallelism: false } },
      { extends: true, test: { name: 'package', include: ['test/package/**/*.test.ts'] } },
    ],
  },
});
