/** In a fresh process: replays a page, and gives its last picture and what it used that we do not control. */
import type { Replay } from "../../src/replay/index.ts";
import { checkInputs, Playback } from "../../src/replay/internal.ts";
import { unwrap } from "../../src/values/internal.ts";
import { uncontrolledUses } from "../host/page-runs/page-facts.ts";
import { pageRuns } from "../host/page-runs/page-runs.ts";
import { defineTask } from "../host/runner/task.ts";

export default defineTask(import.meta.url, async (replay: Replay, { load }) => {
  pageRuns.showTick = replay.length + (replay.crash ? 1 : 0);
  new Playback(unwrap(checkInputs(await load(), replay))).finish();
  return { png: pageRuns.shown?.png, uncontrolled: uncontrolledUses() };
});
