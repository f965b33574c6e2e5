/** In a fresh process: plays a replay with a watch on one path, and gives the writes to it. */
import { type History, type HistoryRequest, historyInSteps } from "../../src/replay/internal.ts";
import { allSteps } from "../../src/values/internal.ts";
import { aboutFile } from "../host/files/read.ts";
import { defineTask } from "../host/runner/task.ts";
import { type Located, located } from "../host/terminal/stack.ts";
import type { RangeRequest } from "./questions.ts";

export interface HistoryAnswer extends Pick<History, "divergedAt" | "crash"> {
  readonly history: readonly Located<History["writes"][number]>[];
  /** `leftOut` writes are missing from the middle of the list. */
  readonly historyOf: Pick<History, "from" | "to" | "start" | "total"> & { readonly leftOut: number };
}

type Request = RangeRequest & Pick<HistoryRequest, "subjects" | "keep"> & { readonly root: string };

export default defineTask(import.meta.url, async ({ file, replay, root, ...request }: Request, { load }) => {
  const game = await load();
  return aboutFile(file, (): HistoryAnswer => {
    const { writes, divergedAt, crash, ...rest } = allSteps(historyInSteps(game, replay, request));
    const history = writes.map((write) => located(write, root));
    return { history, historyOf: { ...rest, leftOut: rest.total - writes.length }, divergedAt, crash };
  });
});
