/** Verifies one replay in a process that runs nothing else, so that no verdict depends on what ran before it. */
import type { Replay } from "../../../src/replay/index.ts";
import { factsOf } from "../page-runs/page-facts.ts";
import { defineTask, type LoadableSubject } from "../runner/task.ts";
import { type VerifyResult, verifyAs } from "./verify-file.ts";

export interface VerifyRequest {
  readonly file: string;
  readonly replay: Replay;
}

async function verify({ file, replay }: VerifyRequest, { load }: LoadableSubject): Promise<VerifyResult> {
  const game = await load();
  const result = verifyAs(file, game, replay);
  const page = result.status !== "refused" && factsOf(game, replay);
  return page ? { ...result, page } : result;
}

export default defineTask(import.meta.url, verify, ({ replay }) => replay.length);
