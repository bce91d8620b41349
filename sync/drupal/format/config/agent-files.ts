import type { SiteConfig } from './config-object.ts';
import { AGENT_POOLS, AGENTS, CONSUMERS } from './names.ts';
import { readConfig } from './read-config.ts';
import { actionsOf } from './recipes.ts';

const LISTS = [CONSUMERS, AGENTS, AGENT_POOLS];

/** By id, the file that has each agent of a folder: a config object, or else the last recipe that changes agents. */
export function agentFiles(site: SiteConfig): Map<string, string | undefined> {
  const inConfig = readConfig({ config: site.config, recipes: [] }).agents;
  const configPath = LISTS.map((name) => site.config.get(name)?.path).find(Boolean);
  const recipePath = actionsOf(site.recipes).findLast(({ target }) => LISTS.includes(target))?.recipe.path;
  return new Map([...readConfig(site).agents.keys()].map((id) => [id, inConfig.has(id) ? configPath : recipePath]));
}
