/** Verifies one save in a process that runs nothing else. */
import type { Snapshot } from "../../../src/core/index.ts";
import { defineTask } from "../runner/task.ts";
import { verifySave } from "./verify-save.ts";

export interface SaveRequest {
  readonly file: string;
  readonly save: Snapshot;
}

export default defineTask(import.meta.url, async ({ file, save }: SaveRequest, { load }) =>
  verifySave(file, await load(), save),
);
