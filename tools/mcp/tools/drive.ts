/** The tools that change the run. */

import * as z from "zod";
import { GAME_CLOCK } from "../../../src/core/internal.ts";
import { ARGUMENTS, tick } from "../../host/agent/remote/arguments.ts";
import { MAX_STEP_TICKS, type Stepped } from "../../host/agent/remote/messages.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";
import { result, tool } from "./tool.ts";
import type { Workbench } from "./workbench.ts";

const TICKS_TO_WAIT = 3600;
/** Well inside the time that a client waits for a reply. */
const STEP_MILLISECONDS = 8000;

export const DRIVE_TOOLS = [
  tool({
    name: "dispatch",
    description:
      "Give one action, as a player would. The next tick takes it, so call step afterwards. A pressed button, an " +
      "axis and a pointer stay as they are until dispatched again. list_actions says what each action takes.",
    input: ARGUMENTS.dispatch,
    run: async (input, { target }) => result(await target.call({ type: "dispatch", ...input })),
  }),
  tool({
    name: "pose",
    description:
      "Change the world at once, to set up a situation. It is recorded, and does all or nothing. Beside the game's " +
      'own poses there are: $set ["hero", {"Position": {"x": 5}}], $remove ["hero", "Shield"], $despawn [7], and ' +
      '$scene [{"entities": [{"name": "hero", "components": {"Position": {}}}], "resources": {"Score": {"points": 3}}}].',
    input: ARGUMENTS.pose,
    run: async (input, { target }) => result(await target.call({ type: "pose", ...input })),
  }),
  tool({
    name: "step",
    description:
      "Run ticks, and get the tick, the hash, the outcome and the first page of new events. stoppedBy says why it " +
      "stopped: ticks (all were run), event, outcome (the game ended) or time (a slow game: call it again).",
    input: {
      ticks: z
        .int()
        .min(0)
        .max(MAX_STEP_TICKS)
        .optional()
        .describe(`Default 1, or at most ${TICKS_TO_WAIT} with until.`),
      until: z.string().optional().describe("Stop after the tick that emits an event of this type."),
    },
    run: async ({ until, ticks = until === undefined ? 1 : TICKS_TO_WAIT }, bench) =>
      result(await step(bench, ticks, until)),
  }),
  tool({
    name: "play_control",
    description:
      "pause and resume stop and start a live game's own clock. rewind goes back to a tick and forgets what came " +
      "later; it also undoes a crash or an ending. status only reports.",
    input: {
      command: z.enum(["pause", "resume", "rewind", "status"]),
      tick: tick.optional().describe("For rewind. Default: the last whole tick."),
      keepPoses: z.boolean().optional().describe("For rewind: keep the poses made at that tick. Default true."),
    },
    async run({ command, ...where }, { target }) {
      if (command === "rewind") return result(await target.call({ type: command, ...where }));
      if (Object.keys(where).length > 0) throw new UsageError("only rewind takes tick and keepPoses");
      return result(await target.call({ type: command }));
    },
  }),
  tool({
    name: "set_timescale",
    description:
      "Slow down, freeze or speed up game time, which changes how far each tick moves the game. " +
      "It is state, and is recorded. To get further sooner, use step.",
    input: {
      scale: z.number().min(0).max(100).describe("1 is normal, and 0 stands still."),
      clock: z.string().default(GAME_CLOCK).describe("Another clock that the game declares."),
    },
    run: async ({ scale, clock }, { target }) =>
      result(await target.call({ type: "pose", name: "$timeScale", args: [scale, clock] })),
  }),
];

/** A target steps for a moment at a time, so that a cancelled step stops at a whole tick, and soon. */
async function step({ target, cancelled }: Workbench, ticks: number, until: string | undefined): Promise<Stepped> {
  const deadline = performance.now() + STEP_MILLISECONDS;
  const first = await target.call({ type: "step", ticks, until });
  let [last, stepped] = [first, first.stepped];
  while (last.stoppedBy === "time" && !cancelled.aborted && performance.now() < deadline) {
    last = await target.call({ type: "step", ticks: ticks - stepped, until });
    stepped += last.stepped;
  }
  if (last === first) return first;
  return { ...last, stepped, events: await target.call({ type: "events", from: first.tick - first.stepped + 1 }) };
}
