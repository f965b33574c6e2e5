/** Verifies one save in a process that runs nothing else. */
import type { Snapshot } from "../../src/core/index.ts";
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { loadGame } from "../host/project/load-game.ts";
import { verifySave } from "./verify-save.ts";

export interface SaveRequest {
  readonly file: string;
  readonly module: string;
  readonly save: Snapshot;
}

export default defineTask(import.meta.url, async ({ file, module, save }: SaveRequest) =>
  verifySave(file, await loadGame(module), save, [HEARTBEAT]),
);
