/** Makes a fixture of the ticks that a person played in a page, if a headless browser plays them the same. */
import * as z from "zod/mini";
import type { Game, SimOptions } from "../../src/core/index.ts";
import { disposingAfter, startSimulation } from "../../src/core/internal.ts";
import { INPUT_TYPES } from "../../src/pixi/page/protocol.ts";
import { encodeReplay, makeFixture, type Replay, record } from "../../src/replay/index.ts";
import { conform } from "../../src/replay/internal.ts";
import { attempt, messageOf } from "../../src/values/internal.ts";
import type { PageFiles } from "../host/page-runs/page-calls.ts";
import { definePageGame, type Tab } from "../host/page-runs/page-game.ts";
import { Runner } from "../host/runner/runner.ts";
import { uncontrolledWords } from "../host/terminal/page-lines.ts";
import { UsageError } from "../host/terminal/usage-error.ts";
import { saveFixture } from "../host/verify/save-fixture.ts";
import lastPictureTask from "./last-picture-task.ts";
import type { PlayedRun, SavedRun } from "./page/played-run.ts";

type Files = PageFiles & { readonly id: string };

/** The game checks the rest, as it does any config and input. */
const runSchema = z.strictObject({
  seed: z.int(),
  setting: z.looseObject({}),
  recordedOn: z.string(),
  ticks: z.array(
    z.strictObject({
      inputs: z.array(z.looseObject({ type: z.enum(INPUT_TYPES) })),
      result: z.looseObject({ digests: z.record(z.string(), z.string()) }),
    }),
  ),
});

/** The seed that a page gets in a run with this one. */
export function pageSeedOf(runSeed: number): number {
  let pageSeed = 0;
  const tab = tabOf([{ inputs: [], result: { digests: { draws: "", dom: "", sounds: "" } } }]);
  function open(seed: number): Tab {
    pageSeed = seed;
    return tab;
  }
  startSimulation(definePageGame({ id: "seed", hasObserve: false, open }), { seed: runSeed }).dispose();
  return pageSeed;
}

/** `text` is a `PlayedRun`. */
export async function savePlayedRun(folder: string, files: Files, text: string): Promise<SavedRun> {
  const run = conform(runSchema, JSON.parse(text)) as unknown as PlayedRun;
  const loadError = run.ticks[0]?.result.error;
  if (loadError) throw new UsageError(`the page threw while it loaded: ${loadError.message}`);
  if (run.ticks.length < 2) throw new UsageError("no tick has been played yet");
  const replay = replayOf(files, run);
  const subject = { module: files.page };
  const [{ value: seen }, saved] = await Promise.all([
    new Runner({ quiet: true }).call(lastPictureTask, subject, replay),
    saveFixture(folder, files.page, { replay: encodeReplay(replay) }).catch(messageOf),
  ]);
  const { png, uncontrolled: replayed = [] } = seen ?? {};
  // Only the replay's uses have lines of the source, but it does not meet what only a person can do.
  const onlyPlayed = run.ticks
    .flatMap(({ result }, tick) => result.uncontrolled?.map(({ name }) => ({ name, tick })) ?? [])
    .filter(({ name }) => !replayed.some((use) => use.name === name));
  // A refusal names the replay's uses itself.
  if (typeof saved === "string") return { detail: saved, warnings: onlyPlayed.map(uncontrolledWords), png };
  if (saved.status !== "saved") throw new Error("a run with no name is given a free one");
  const warnings = [...idleWords(run), ...[...replayed, ...onlyPlayed].map(uncontrolledWords)];
  return { file: saved.file, detail: saved.summary, warnings, png };
}

/** It gives back what the page gave. So no code of the user's runs here. */
function tabOf(ticks: PlayedRun["ticks"]): Tab {
  let tick = 0;
  return {
    get result() {
      return ticks[tick].result;
    },
    tick: () => void tick++,
    close() {},
  };
}

/** With fingerprints, by which a replay that strays names the field. */
function replayOf({ id, observe }: Files, { seed, setting, recordedOn, ticks }: PlayedRun): Replay {
  const game: Game = definePageGame({ id, hasObserve: observe !== undefined, open: () => tabOf(ticks) });
  const answers = Object.fromEntries(ticks.flatMap(({ result }) => Object.entries(result.answers ?? {})));
  const sim = startSimulation(game, { seed, config: { ...setting, answers } } as SimOptions);
  const replay = disposingAfter(sim, () => {
    const recorder = record(sim, { recordedOn });
    for (const { inputs, result } of ticks.slice(1)) {
      for (const [nth, { type, target, init }] of inputs.entries()) sim.dispatch(type, { nth, target, init });
      const stepped = attempt(() => sim.step());
      if (stepped.ok) continue;
      if (result.error) break;
      throw stepped.error;
    }
    return recorder.finish();
  });
  return makeFixture(game, replay);
}

function idleWords({ ticks }: PlayedRun): string[] {
  if (ticks.at(-1)?.result.error) return [];
  const seen = new Set(ticks.slice(1).map(({ result }) => JSON.stringify(result.observed ?? result.digests)));
  if (seen.size === 1)
    return ["nothing happened in this run: every tick was the same, so it will pass after most changes"];
  const types = ticks.flatMap(({ inputs }) => inputs.map(({ type }) => type));
  if (types.some((type) => /down|start|click|wheel|input|gamepad/.test(type))) return [];
  const moves = types.includes("pointermove") ? " and when the pointer moves" : "";
  return [`nothing was pressed in this run, so it checks only what the page does by itself${moves}`];
}
