/** A whole audit of the crowded arena, on one core: against real time, and a long replay against a short one. */
import { resolve } from "node:path";
import { createSim } from "ticktape";
import { playPolicy } from "ticktape/bots";
import { record } from "ticktape/replay";
import arena from "../../examples/arena/game.ts";
import keyboard, { MARATHON } from "../../examples/arena/policies/keyboard.ts";
import { Auditor } from "../../tools/audit/auditor.ts";
import { fasterThan, type Row, within } from "../row.ts";

const module = resolve(import.meta.dir, "../../examples/arena/game.ts");

async function secondsToAudit(minutes: number): Promise<number> {
  const sim = createSim(arena, { seed: 1, config: MARATHON });
  const recorder = record(sim);
  playPolicy(sim, keyboard, minutes * 60 * arena.tickRate);
  const { expected: _, ...inputs } = recorder.finish();
  const start = performance.now();
  using auditor = new Auditor({ jobs: 1, timeoutSeconds: 60 });
  const result = await auditor.audit("arena", { module, inputs });
  if (!result.ok) throw new Error(`the audit failed: ${JSON.stringify(result.findings)}`);
  return (performance.now() - start) / 1000;
}

export default async function* audit(): AsyncIterable<Row> {
  const [one, four] = [await secondsToAudit(1), await secondsToAudit(4)];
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
}
