/** `inspect --history`: asks for the writes, and puts them into words. */
import {
  differenceWords,
  type History,
  type HistoryRequest,
  historyInSteps,
  shortenPair,
} from "../../src/replay/internal.ts";
import { allSteps } from "../../src/values/internal.ts";
import { aboutFile } from "../host/files/read.ts";
import type { Answer } from "../host/runner/runner.ts";
import { defineTask } from "../host/runner/task.ts";
import { crashLines } from "../host/terminal/faults.ts";
import { type Located, located } from "../host/terminal/stack.ts";
import { counted, indent, number, plain, table } from "../host/terminal/words.ts";
import { briefWords } from "./collections.ts";
import type { Asked, RangeRequest } from "./questions.ts";

const WRITES_AT_EACH_END = { text: 20, json: 500 };
const VALUE_WIDTH = 36;

export interface HistoryAnswer extends Pick<History, "divergedAt" | "crash"> {
  readonly history: readonly Located<History["writes"][number]>[];
  /** `leftOut` writes are missing from the middle of the list. */
  readonly historyOf: Pick<History, "from" | "to" | "start" | "total"> & { readonly leftOut: number };
}

type Request = RangeRequest & Pick<HistoryRequest, "subjects" | "keep"> & { readonly root: string };

/** In a fresh process: plays a replay with a watch on one path, and gives the writes to it. */
export const historyTask = defineTask(
  import.meta.url,
  async ({ file, replay, root, ...request }: Request, { load }) => {
    const game = await load();
    return aboutFile(file, (): HistoryAnswer => {
      const { writes, divergedAt, crash, ...rest } = allSteps(historyInSteps(game, replay, request));
      const history = writes.map((write) => located(write, root));
      return { history, historyOf: { ...rest, leftOut: rest.total - writes.length }, divergedAt, crash };
    });
  },
);

export function askHistory({ runner, game, request, history, entity, json }: Asked): Promise<Answer<HistoryAnswer>> {
  const subject = {
    path: typeof history === "string" ? history : undefined,
    entity: /^\d+$/.test(entity ?? "") ? Number(entity) : entity,
  };
  const atEachEnd = json ? WRITES_AT_EACH_END.json : WRITES_AT_EACH_END.text;
  const keep = { first: atEachEnd, last: atEachEnd };
  return runner.call(historyTask, game, { ...request, subjects: [subject], keep, root: game.root });
}

export function historyLines({ history, historyOf, crash }: Partial<HistoryAnswer>): string[] {
  if (!history || !historyOf) return [];
  const { from, to, start, total, leftOut } = historyOf;
  const rows = table(history.map(rowOf)).map((line) => line.trimEnd());
  const middle = history.length / 2;
  if (leftOut > 0) {
    const ticks = `--from ${history[middle - 1].tick} --to ${history[middle].tick}`;
    rows.splice(middle, 0, `... ${number(leftOut)} more are left out here: look closer with ${ticks}, or --entity`);
  }
  const unchanged = start.map(({ value, ...place }) => {
    const { subject, actual } = differenceWords({ ...place, actual: value }, "terminal", briefWords);
    return plain(`${subject} stays ${actual}`);
  });
  return [
    `${counted(total, "write")} from tick ${number(from)} to ${number(to)}`,
    ...indent(total > 0 ? rows : unchanged),
    ...(crash ? ["", ...crashLines(crash)] : []),
  ];
}

function rowOf({ tick, system, was, now, at = "", ...place }: HistoryAnswer["history"][number]): string[] {
  const { subject, expected, actual } = differenceWords(
    { ...place, expected: was, actual: now },
    "terminal",
    briefWords,
  );
  const change = place.kind === "rng" ? `draw ${actual}` : shortenPair(expected, actual, VALUE_WIDTH).join(" -> ");
  return [`tick ${number(tick)}`, system, subject, change, at].map(plain);
}
