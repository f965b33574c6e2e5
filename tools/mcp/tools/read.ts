/** The tools that read the run. */

import * as z from "zod";
import { JOURNAL_CAPACITY } from "../../../src/values/internal.ts";
import { ARGUMENTS, paging, tick } from "../../host/agent/remote/arguments.ts";
import { result, tool } from "./tool.ts";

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
    input: ARGUMENTS.read,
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
    input: ARGUMENTS.query,
    run: async (input, { target }) => result(await target.call({ type: "query", ...input })),
  }),
  tool({
    name: "browse",
    description:
      "One value of the state, by its path. A list comes in pages of items, a map in pages of [key, value], and a " +
      "grid in pages of rows: those of rect, or else its first 32 columns.",
    readOnly: true,
    input: ARGUMENTS.browse,
    run: async (input, { target }) => result(await target.call({ type: "browse", ...input })),
  }),
  tool({
    name: "watch",
    description:
      "Who wrote a value: each write to it in ticks that have already run, with the tick, the system, the old and new " +
      "value, and the line of code. Nothing need be set up beforehand. `start` has the values before the first tick.",
    readOnly: true,
    input: ARGUMENTS.watch,
    run: async (input, { target }) => result(await target.call({ type: "watch", ...input })),
  }),
];
