/** Verifies one save in a process that runs nothing else. */
import type { Snapshot } from "../../../src/core/index.ts";
import { restoreSim, type Simulation } from "../../../src/core/internal.ts";
import { unwrap } from "../../../src/values/internal.ts";
import { defineTask } from "../runner/task.ts";
import { verifySave } from "./verify-save.ts";

export interface SaveRequest {
  readonly file: string;
  readonly save: Snapshot;
}

export default defineTask(import.meta.url, async ({ file, save }: SaveRequest, { load }) => {
  const game = await load();
  const result = verifySave(file, game, save);
  if (result.status === "refused" || result.faults.length === 0) return result;
  const { withLines } = await import("../lines/fault-lines.ts");
  const { firstTick, ranOn } = result;
  const begin = (): Simulation => unwrap(restoreSim(game, save)) as Simulation;
  const idle = { firstTick, lastTick: firstTick + ranOn, begin, feed() {} };
  return { ...result, faults: result.faults.map((fault) => withLines(fault, idle)) };
});
