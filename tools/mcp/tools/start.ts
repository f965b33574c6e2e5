/** The tool that begins a run. */
import * as z from "zod";
import { MAX_SEED } from "../../../src/core/internal.ts";
import { tick } from "../../host/agent/remote/arguments.ts";
import type { Origin } from "../../host/agent/remote/messages.ts";
import { readText } from "../../host/files/read.ts";
import { readReplayOrSave } from "../../host/files/replay-or-save.ts";
import type { MadeBy } from "../../host/project/games.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";
import { confine } from "./confine.ts";
import { result, revision, tool } from "./tool.ts";

export const START_TOOL = tool({
  name: "start",
  description:
    "Begin a run, in place of the current one: from a seed and level, from a save, or from a tick of a replay, " +
    "whose history is kept. It loads the code afresh, so call it again after an edit. " +
    "divergedAt in the reply is the first tick at which today's code leaves the replay.",
  input: {
    game: z.string().optional().describe("Its id or module. Default: the file's, the last one, or the only one."),
    target: z
      .enum(["headless", "live"])
      .default("headless")
      .describe(
        "headless moves only when stepped. live is the page of `ticktape dev`, shared with whoever has it open, " +
          "or else a hidden browser; with no seed, level, config or file it joins the run that is going there.",
      ),
    seed: z.int().min(0).max(MAX_SEED).optional().describe("Default 1."),
    level: z.string().optional().describe("Default: the first."),
    config: z.record(z.string(), z.unknown()).optional().describe("Values for the fields of the game's config."),
    file: z.string().optional().describe("A replay or a save, relative to the project."),
    tick: tick.optional().describe("Where to take a replay over, with its input still held. Default: its end."),
    revision,
  },
  async run({ game, target, file, tick, revision, ...fresh }, bench) {
    const isFresh = Object.keys(fresh).length > 0;
    if (file !== undefined && isFresh) throw new UsageError("a file has its own seed, level and config; give none");
    const project = await bench.project();
    const loaded = file === undefined ? undefined : load(confine(project.root, file), tick);
    if (tick !== undefined && !loaded?.origin.replay) throw new UsageError("tick needs a file that is a replay");
    if (revision !== undefined) {
      if (!loaded || game !== undefined) throw new UsageError("revision needs a file, and runs that file's game");
      return result({ target, ...(await bench.startOn(revision, loaded.fixture, project, target, loaded.origin)) });
    }
    const origin = loaded?.origin ?? (isFresh ? fresh : undefined);
    return result({ target, ...(await bench.start(project, target, game ?? loaded?.fixture.game.id, origin)) });
  },
});

function load(file: string, tick: number | undefined): { fixture: MadeBy; origin: Origin } {
  const { replay, save } = readReplayOrSave(file);
  const text = readText(file);
  return { fixture: replay ?? save, origin: replay ? { replay: text, tick } : { save: text } };
}
