/** Verifies one replay in a process that runs nothing else, so that no verdict depends on what ran before it. */
import type { Replay } from "../../src/replay/index.ts";
import { HEARTBEAT } from "../host/processes/heartbeat.ts";
import { defineTask } from "../host/processes/task.ts";
import { loadGame } from "../host/project/load-game.ts";
import { verifyAs } from "./verify-file.ts";

export interface VerifyRequest {
  readonly file: string;
  readonly module: string;
  readonly replay: Replay;
}

export default defineTask(import.meta.url, async ({ file, module, replay }: VerifyRequest) =>
  verifyAs(file, await loadGame(module), replay, [HEARTBEAT]),
);
