/** `verify --coverage` of ten minutes of the crowded arena, through the real command, against `verify` alone. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createSim } from "ticktape";
import { playPolicy } from "ticktape/bots";
import { encodeReplay, record } from "ticktape/replay";
import arena from "../../examples/arena/game.ts";
import keyboard, { MARATHON } from "../../examples/arena/policies/keyboard.ts";
import { makeScratchFolder } from "../../tools/host/files/scratch-folder.ts";
import { bundledCommand, runBun } from "../command.ts";
import { median } from "../measure.ts";
import { type Row, within } from "../row.ts";

export default function* coverage(): Iterable<Row> {
  const sim = createSim(arena, { seed: 1, config: MARATHON });
  const recorder = record(sim);
  playPolicy(sim, keyboard, 600 * arena.tickRate);
  using scratch = makeScratchFolder();
  const file = join(scratch.path, "arena.replay.json");
  writeFileSync(file, encodeReplay(recorder.finish()));
  const command = bundledCommand();
  function seconds(...flags: string[]): number {
    const start = performance.now();
    runBun(command, "verify", file, "--game", "examples/arena/game.ts", ...flags);
    return (performance.now() - start) / 1000;
  }
  // In turns, so that a busy moment slows both.
  const rounds = [1, 2, 3].map(() => [seconds("--coverage"), seconds()]);
  const [ours, plain] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
  yield within({
    work: "coverage of ten minutes of the arena",
    ours,
    peer: ["one verify", plain],
    unit: "s",
    target: 3,
  });
}
