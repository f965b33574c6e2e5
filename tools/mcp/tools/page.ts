/** The tools that need the game's renderer and a browser. */
import type { CallToolResult } from "@modelcontextprotocol/server";
import * as z from "zod";
import type { Point } from "../../../src/core/index.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";
import { atWords } from "../../host/terminal/words.ts";
import type { Target } from "../targets/target.ts";
import { result, tool } from "./tool.ts";

const MAX_POINTS = 64;
const MAX_TICKS_PER_POINT = 120;
const NEEDS = "It works on both targets, if the game has a renderer and Chromium is installed.";

const point = { x: z.number().describe("In world units."), y: z.number().describe("In world units.") };
const ticks = z.int().min(0).max(MAX_TICKS_PER_POINT).default(1);

export const PAGE_TOOLS = [
  tool({
    name: "tap",
    description: `Click a point with the page's own pointer, so that hit tests and bindings are tried too. One more tick runs after the release. ${NEEDS}`,
    input: { ...point, ticks: ticks.describe("How long the button stays down.") },
    run: ({ x, y, ticks }, { target }) => gesture(target, [{ x, y }], ticks),
  }),
  tool({
    name: "drag",
    description: `Press at the first point, move through the rest, and let go. One more tick runs after the release. ${NEEDS}`,
    input: {
      path: z.array(z.strictObject(point)).min(2).max(MAX_POINTS),
      ticks: ticks.describe("How many ticks run at each point."),
    },
    run: ({ path, ticks }, { target }) => gesture(target, path, ticks),
  }),
  tool({
    name: "capture",
    description: `A PNG of what the player sees now. view has the world points at its corners, in the units of tap and drag. ${NEEDS}`,
    readOnly: true,
    input: {},
    async run(_, { target }) {
      const { png: data, view } = await target.capture();
      const { content } = result({ ...(await target.call({ type: "status" })), view });
      // With structured content beside it, some clients give their model that alone, and no picture.
      return { content: [{ type: "image", mimeType: "image/png", data }, ...content] };
    },
  }),
];

async function gesture(target: Target, path: readonly Point[], ticksPerPoint: number): Promise<CallToolResult> {
  const { tick, crash, outcome } = await target.call({ type: "status" });
  if (crash || outcome)
    throw new UsageError(`the run ${crash ? "crashed after" : "ended at"} tick ${tick}; rewind first`);
  await target.point(path, ticksPerPoint);
  const status = await target.call({ type: "status" });
  if (status.crash) throw new UsageError(`the game crashed ${atWords(status.crash)}: ${status.crash.message}`);
  return result({ ...status, events: await target.call({ type: "events", from: tick + 1 }) });
}
