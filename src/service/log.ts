import { destination, type Logger, pino } from 'pino';
import type { Config } from '../config.ts';

/** JSON lines on standard error, which leaves standard output to results and to MCP. */
export const createLog = ({ logLevel }: Config): Logger => pino({ level: logLevel }, destination(2));
