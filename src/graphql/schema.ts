import type { GraphQLSchema } from 'graphql';
import { enforceAccess } from './access.ts';
import { builder } from './builder.ts';
import './schema/agent.ts';
import './schema/check.ts';
import './schema/edit-mutations.ts';
import './schema/item.ts';
import './schema/item-list.ts';
import './schema/key.ts';
import './schema/lint.ts';
import './schema/preview.ts';
import './schema/revision.ts';
import './schema/scope.ts';
import './schema/selection.ts';
import './schema/settings.ts';
import './schema/usage.ts';

export const schema: GraphQLSchema = enforceAccess(builder.toSchema());
