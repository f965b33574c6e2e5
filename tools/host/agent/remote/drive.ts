/** The requests that move a run forward. Each goes through the sim's own doors, and so is recorded. */
import type { ActionDeclaration } from "../../../../src/core/index.ts";
import type { Simulation } from "../../../../src/core/internal.ts";
import { expectInteger, expectObject, fail, named } from "../../../../src/values/internal.ts";
import { MAX_STEP_TICKS, type RemoteReply, type RequestOf, type Status, type Stepped } from "./messages.ts";
import { pageOfEvents, statusOf } from "./read.ts";

/** A longer step is asked for in pieces, between which it can be cancelled. */
const STEP_MILLISECONDS = 200;

const KEYS: Readonly<Record<ActionDeclaration["kind"], readonly string[]>> = {
  button: ["state"],
  axis: ["value"],
  pointer: ["x", "y"],
  intent: ["payload"],
};

export function dispatch(sim: Simulation, { type: _, name, player, ...given }: RequestOf<"dispatch">): Status {
  const { kind } = named(sim.game.actions, "action", name);
  expectObject(given, `the ${kind} "${name}"`, KEYS[kind]);
  expectRunning(sim, `dispatch ${name}`);
  if (kind === "button") {
    if (given.state !== "release") sim.press(name, player);
    if (given.state !== "press") sim.release(name, player);
  } else {
    sim.act({ type: kind, name, player, ...given });
  }
  return statusOf(sim);
}

export function pose(sim: Simulation, request: RequestOf<"pose">): RemoteReply<typeof request> {
  expectRunning(sim, `pose ${request.name}`);
  const { total } = sim.journal;
  sim.pose(request.name, request.args ?? []);
  return { ...statusOf(sim), events: pageOfEvents(sim.journal.since(total)) };
}

export function step(sim: Simulation, request: RequestOf<"step">): Stepped {
  const ticks = expectInteger(request.ticks, "ticks", 0, MAX_STEP_TICKS);
  if (sim.crash) expectRunning(sim, "step");
  const { journal, tick: firstTick } = sim;
  const firstEvent = journal.total;
  const deadline = performance.now() + STEP_MILLISECONDS;
  function run(): Stepped["stoppedBy"] {
    for (let left = ticks; left > 0 && !sim.outcome; left--) {
      if (left < ticks && performance.now() > deadline) return "time";
      const { total } = journal;
      sim.step();
      if (!sim.outcome && journal.since(total).some(({ type }) => type === request.until)) return "event";
    }
    return sim.outcome ? "outcome" : "ticks";
  }
  const stoppedBy = run();
  const events = pageOfEvents(journal.since(firstEvent));
  return { ...statusOf(sim), stepped: sim.tick - firstTick, stoppedBy, events };
}

/** The sim drops such input in silence, which is right for a keyboard and wrong for a tool. */
function expectRunning({ crash, outcome, tick, ignoresInput }: Simulation, what: string): void {
  if (crash) fail("bad-call", `cannot ${what} after a crash, so rewind first. ${crash.message}`);
  if (outcome) fail("bad-call", `cannot ${what}: the run ended at tick ${tick} (${outcome.result}); rewind or start`);
  if (ignoresInput) fail("bad-call", `cannot ${what} while a replay is playing`);
}
