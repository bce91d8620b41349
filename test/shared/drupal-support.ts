import { fileURLToPath } from 'node:url';

export const sharedPath = (path) => fileURLToPath(new URL(`../../../shared/drupal/${path}`, import.meta.url));
