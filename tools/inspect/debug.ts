/** `inspect --debug`: lets a debugger in only once the replay has reached its tick, so no earlier tick can stop. */

import type { Answer } from "../host/runner/runner.ts";
import { crashLines } from "../host/terminal/faults.ts";
import { atWords, indent, number, table } from "../host/terminal/words.ts";
import debugTask, { type Reached } from "./debug-task.ts";
import type { Asked } from "./questions.ts";

export interface DebugAnswer {
  readonly debugged: Reached;
}

export async function askDebugger(asked: Asked): Promise<Answer<DebugAnswer>> {
  const { game, request, copy, at: tick = 0, system, port } = asked;
  const { DebuggerDoor } = await import("./debugger-door.ts");
  using door = new DebuggerDoor(port);
  using runner = asked.runner.with({ keepsRealms: true, inspectorUrl: door.inner });
  const { value: ready, stop } = await runner.call(debugTask, game, { ...request, tick, system });
  if (stop) return { stop };
  const attached = door.open();
  const code = copy ? `revision ${copy.name}` : "the current code";
  const { divergedAt } = ready;
  const lines = [
    ...(divergedAt === undefined ? [] : [`note: ${code} leaves the recording at tick ${number(divergedAt)}`]),
    `waiting for a debugger, to pause ${atWords({ tick, system })}`,
    ...indent(
      table([
        ["in a browser:", door.webUrl],
        ["in an editor:", door.url],
      ]),
    ),
    "Ctrl+C stops it",
  ];
  process.stdout.write(`${lines.join("\n")}\n\n`);
  await attached;
  const end = await runner.call(debugTask, game, undefined, Number.POSITIVE_INFINITY);
  return end.stop ? end : { value: { debugged: copy?.reportOf(end.value) ?? end.value } };
}

export function debugLines({ debugged }: Partial<DebugAnswer>): string[] {
  if (!debugged) return [];
  return debugged.crash ? crashLines(debugged.crash) : [`it played on to tick ${number(debugged.tick)}`];
}
