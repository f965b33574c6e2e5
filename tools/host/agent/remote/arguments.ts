/** The arguments of requests, as an agent is told of them. Its server checks them, and a game's side uses only the types. */
import * as z from "zod";
import { MAX_PLAYER } from "../../../../src/values/internal.ts";
import { DEFAULT_PAGE_ITEMS, MAX_PAGE_ITEMS } from "./paging.ts";

const MAX_WATCHED = 16;

const names = z.array(z.string()).optional();
const entity = z.union([z.int().min(1), z.string()]).describe("An entity's id, or its name.");
export const tick = z.int().min(0);
export const paging = {
  offset: z.int().min(0).optional().describe("Where the page starts: the nextOffset of the last reply."),
  limit: z.int().min(1).max(MAX_PAGE_ITEMS).optional().describe(`Items per page, usually ${DEFAULT_PAGE_ITEMS}.`),
};

export const ARGUMENTS = {
  dispatch: {
    name: z.string().describe("The action."),
    state: z.enum(["tap", "press", "release"]).optional().describe("For a button. Default tap: down and up at once."),
    value: z.number().optional().describe("For an axis: from -1 to 1, and 0 is rest."),
    x: z.number().optional().describe("For a pointer, in world units."),
    y: z.number().optional().describe("For a pointer, in world units."),
    payload: z.record(z.string(), z.unknown()).optional().describe("For an intent. An entity may be given by name."),
    player: z.int().min(0).max(MAX_PLAYER).optional().describe("Default 0."),
  },
  pose: {
    name: z.string().describe("The pose."),
    args: z.array(z.unknown()).optional().describe("In the order of its parameters in list_actions."),
  },
  read: {
    name: z.string().describe("The reading."),
    args: z.array(z.unknown()).optional().describe("Numbers, strings, booleans or null, in order."),
    ...paging,
  },
  query: {
    with: names.describe("Components that an entity must have."),
    without: names.describe("Components that it must not have."),
    entity: entity.optional(),
    select: names.describe("Components to show. Default: all that it has."),
    resources: names.describe("Resources to show. With no other filter, no entity is listed."),
    ...paging,
  },
  browse: {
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
  watch: {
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
};

export type Arguments<Type extends keyof typeof ARGUMENTS> = z.output<z.ZodObject<(typeof ARGUMENTS)[Type]>>;
