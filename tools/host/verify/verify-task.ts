/** Verifies one replay in a process that runs nothing else, so that no verdict depends on what ran before it. */
import type { Replay } from "../../../src/replay/index.ts";
import { defineTask } from "../runner/task.ts";
import { verifyAs } from "./verify-file.ts";

export interface VerifyRequest {
  readonly file: string;
  readonly replay: Replay;
}

export default defineTask(import.meta.url, async ({ file, replay }: VerifyRequest, { load }) =>
  verifyAs(file, await load(), replay),
);
