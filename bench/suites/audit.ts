/** A whole audit of the crowded arena, on one core: against real time and a verify, and a long replay against a short one. */
import { resolve } from "node:path";
import { createSim } from "ticktape";
import { playPolicy } from "ticktape/bots";
import { type Replay, record } from "ticktape/replay";
import arena from "../../examples/arena/game.ts";
import keyboard, { MARATHON } from "../../examples/arena/policies/keyboard.ts";
import { RunAudit } from "../../tools/audit/run-audit.ts";
import { Waivers } from "../../tools/audit/waivers.ts";
import { Runner } from "../../tools/host/runner/runner.ts";
import { verifyRun } from "../../tools/host/verify/verifier.ts";
import { fasterThan, type Row, within } from "../row.ts";

const game = { module: resolve(import.meta.dir, "../../examples/arena/game.ts") };
const runner = new Runner({ jobs: 1, timeoutSeconds: 60 });

function replayOf(minutes: number): Replay {
  const sim = createSim(arena, { seed: 1, config: MARATHON });
  const recorder = record(sim);
  playPolicy(sim, keyboard, minutes * 60 * arena.tickRate);
  return recorder.finish();
}

async function secondsToVerify(replay: Replay): Promise<number> {
  const start = performance.now();
  const result = await verifyRun(runner, game, { file: "arena", replay });
  if (!result.ok) throw new Error(`the verify failed: ${JSON.stringify(result)}`);
  return (performance.now() - start) / 1000;
}

async function secondsToAudit({ expected: _, ...inputs }: Replay): Promise<number> {
  const start = performance.now();
  const means = { runner, engines: [], waivers: new Waivers(), browsers: {} };
  const result = await new RunAudit({ file: "arena", game, inputs }, means).perform();
  if (!result.ok) throw new Error(`the audit failed: ${JSON.stringify(result.findings)}`);
  return (performance.now() - start) / 1000;
}

export default async function* audit(): AsyncIterable<Row> {
  const long = replayOf(4);
  const [one, four] = [await secondsToAudit(replayOf(1)), await secondsToAudit(long)];
  yield fasterThan({
    work: "audit a minute of the arena, one job",
    ours: one,
    peer: ["real time", 60],
    unit: "s",
    target: 10,
  });
  yield within({
    work: "audit four minutes",
    ours: four,
    peer: ["four audits of one", 4 * one],
    unit: "s",
    target: 1.1,
  });
  yield within({
    work: "audit four minutes of a healthy game",
    ours: four,
    peer: ["one verify", await secondsToVerify(long)],
    unit: "s",
    target: 6,
  });
}
