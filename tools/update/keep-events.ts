/** Together, a game's fixtures go on reaching every type of event that they reached. */
import type { Replay } from "../../src/replay/index.ts";
import type { Plan } from "./result.ts";

const eventsOf = (replay: Replay | undefined): string[] => Object.keys(replay?.summary?.events ?? {});

/**
 * `plans` are of one game, and `others` are its fixtures that are not being updated. Where an event would be lost, the
 * fixture that had most of it is planned again, with that event among its goals. If that fails, the file stays as it is.
 */
export async function keepEvents(
  plans: readonly Plan[],
  others: readonly Replay[],
  mayLose: readonly string[],
  planAgain: (plan: Plan, events: readonly string[]) => Promise<Plan>,
): Promise<Plan[]> {
  const now = [...plans];
  const asked = plans.map((): string[] => []);
  const reachedBut = (index = -1): Set<string> =>
    new Set(
      [...others, ...now.map((plan, at) => (at === index ? undefined : (plan.next?.replay ?? plan.old)))].flatMap(
        eventsOf,
      ),
    );
  const needed = new Set(plans.flatMap(({ old }) => eventsOf(old)).filter((type) => !mayLose.includes(type)));
  for (;;) {
    const reached = reachedBut();
    const lost = [...needed].find((type) => !reached.has(type));
    if (lost === undefined) return now;
    const counts = plans.map(({ old }) => old?.summary?.events[lost] ?? 0);
    const index = counts.indexOf(Math.max(...counts));
    if (asked[index].includes(lost)) throw new Error(`a run that was found with the event ${lost} does not have it`);
    // It must also hold on to whatever it alone has.
    const elsewhere = reachedBut(index);
    const its = [...eventsOf(plans[index].old), ...eventsOf(now[index].next?.replay)];
    asked[index] = [...new Set([...asked[index], ...its.filter((type) => needed.has(type) && !elsewhere.has(type))])];
    now[index] = await planAgain(plans[index], asked[index]);
  }
}
