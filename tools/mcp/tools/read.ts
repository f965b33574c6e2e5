/** The tools that read the run. */

import * as z from "zod";
import { JOURNAL_CAPACITY } from "../../../src/values/internal.ts";
import { entity, paging, result, tick, tool } from "./tool.ts";

const MAX_WATCHED = 16;

const names = z.array(z.string()).optional();

export const READ_TOOLS = [
  tool({
    name: "list_actions",
    description:
      "Every name that the other tools take: actions (button, axis, pointer, intent) with a JSON schema of their " +
      "arguments to dispatch, poses and readings with their parameters, components, resources, config, clocks and levels.",
    readOnly: true,
    input: paging,
    run: async (input, { target }) => result(await target.call({ type: "describe", ...input })),
  }),
  tool({
    name: "read",
    description: "Call a reading that the game declares. A long list comes in pages, as do a large object's entries.",
    readOnly: true,
    input: {
      name: z.string().describe("The reading."),
      args: z.array(z.unknown()).optional().describe("Numbers, strings, booleans or null, in order."),
      ...paging,
    },
    run: async (input, { target }) => result(await target.call({ type: "read", ...input })),
  }),
  tool({
    name: "events",
    description: `What the game emitted, oldest first. The last ${JOURNAL_CAPACITY} events are kept.`,
    readOnly: true,
    input: {
      type: z.string().optional().describe("Only events of this type."),
      from: tick.optional().describe("The first tick."),
      to: tick.optional().describe("The last tick."),
      ...paging,
    },
    run: async ({ type, ...input }, { target }) => result(await target.call({ type: "events", event: type, ...input })),
  }),
  tool({
    name: "query",
    description:
      "Entities and resources as they are now. With no filter: every resource, and a page of all entities in spawn " +
      'order. total counts every match. NaN is written {"$": "NaN"}, and a value too long to send is a $cut: browse it.',
    readOnly: true,
    input: {
      with: names.describe("Components that an entity must have."),
      without: names.describe("Components that it must not have."),
      entity: entity.optional(),
      select: names.describe("Components to show. Default: all that it has."),
      resources: names.describe("Resources to show. With no other filter, no entity is listed."),
      ...paging,
    },
    run: async (input, { target }) => result(await target.call({ type: "query", ...input })),
  }),
  tool({
    name: "browse",
    description:
      "One value of the state, by its path. A list comes in pages of items, a map in pages of [key, value], and a " +
      "grid in pages of rows: those of rect, or else its first 32 columns.",
    readOnly: true,
    input: {
      path: z
        .string()
        .describe('Such as Bag.items, Bag.items[2].count, Stock.counts["iron ore"] or Terrain.tiles[12,40].'),
      entity: entity
        .optional()
        .describe("Whose component it is: an id or a name. Leave it out for a resource or an external."),
      rect: z
        .strictObject({ x: z.int().min(0), y: z.int().min(0), width: z.int().min(1), height: z.int().min(1) })
        .optional()
        .describe("The part of a grid to show. It is cut at the grid's edges."),
      ...paging,
    },
    run: async (input, { target }) => result(await target.call({ type: "browse", ...input })),
  }),
  tool({
    name: "watch",
    description:
      "Who wrote a value: each write to it in ticks that have already run, with the tick, the system, the old and new " +
      "value, and the line of code. Nothing need be set up beforehand. `start` has the values before the first tick.",
    readOnly: true,
    input: {
      fields: z
        .array(z.strictObject({ field: z.string().optional(), entity: entity.optional() }))
        .min(1)
        .max(MAX_WATCHED)
        .describe(
          'Such as [{"entity": 1, "field": "Position.x"}, {"field": "Score.points"}]; the second is a resource. ' +
            "A field may be any path that browse takes, or a random stream such as rng.loot. With no entity, it is every " +
            "entity's; with no field, all of the entity is watched.",
        ),
      from: tick.optional().describe("Default: the first tick."),
      to: tick.optional().describe("Default: now."),
      ...paging,
    },
    run: async (input, { target }) => result(await target.call({ type: "watch", ...input })),
  }),
];
