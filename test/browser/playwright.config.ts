import { defineConfig } from '@playwright/test';
import which from 'which';

export default defineConfig({
  outputDir: '../../test-results',
  timeout: 240_000,
  expect: { timeout: 15_000 },
  workers: 1,
  reporter: 'list',
  use: {
    actionTimeout: 15_000,
    viewport: { width: 1280, height: 900 },
    reducedMotion: 'reduce',
    screenshot: 'only-on-failure',
    launchOptions: { executablePath: process.env.TEST_CHROMIUM ?? which.sync('chromium'), args: ['--disable-quic'] },
  },
});
