/** Takes a run over an edit. Its inputs are kept until new code has played them all, or the user moves on. */
import { internalsOf, type Observer, type Simulation } from "../../../src/core/internal.ts";
import type { Session } from "../../../src/pixi/host/index.ts";
import type { ReplayInputs } from "../../../src/replay/index.ts";
import { checkInputs, lastTickOf, Playback } from "../../../src/replay/internal.ts";
import { attempt, messageOf } from "../../../src/values/internal.ts";
import type { Keeper, KeptRun } from "./kept-run.ts";
import { dismiss, notify, showError } from "./notices.ts";

export function runOf(session: Session): KeptRun {
  const { paused, speed } = session.driver;
  const { expected: _, ...inputs } = session.replay();
  return { inputs, paused, speed };
}

/** Inputs that are still waiting for code that plays them come first. */
export async function putAside(session: Session, keeper: Keeper): Promise<void> {
  if (keeper.has()) return;
  const run = runOf(session);
  session.driver.pause();
  await keeper.keep(run);
}

/** With a kept run, the session must be paused. */
export function carryOn(session: Session, keeper: Keeper, kept: KeptRun | undefined): void {
  const sim = internalsOf(session.sim);

  /** The kept run, while this code cannot play it. */
  let stuck: KeptRun | undefined;
  // A restart or a load is the user moving on from a run that the code no longer plays.
  const observer: Observer = { rewound: moveOn, ticked: playOn, posed: playOn };

  function moveOn(): void {
    stuck = undefined;
    if (!keeper.has()) return;
    keeper.drop();
    dismiss("resume");
    if (!kept?.paused) session.driver.resume();
  }

  function resume(run: KeptRun): void {
    const tick = goalOf(run.inputs);
    // Catching up is neither a restart nor play of the user's.
    sim.observers.delete(observer);
    const obstacle = catchUp(sim, run.inputs);
    sim.observers.add(observer);
    session.driver.speed = run.speed;
    if (obstacle === undefined) {
      moveOn();
      notify("resume", { tone: "good", title: `New code, carrying on from tick ${tick}` });
      return;
    }
    stuck = run;
    notify("resume", {
      tone: "warning",
      title: `The new code does not get to tick ${tick}`,
      detail: `${obstacle}\nYour inputs are kept, and the next edit will play them again, unless you play on from here.`,
      choice: { label: "Drop them and restart", choose: () => session.restart() },
    });
  }

  /** What is played from here is the run now, and the next edit must keep that. */
  function playOn(): void {
    const run = stuck;
    if (!run) return;
    stuck = undefined;
    keeper.drop();
    notify("resume", {
      tone: "warning",
      title: "The next edit keeps this run",
      detail: `You played on, so the earlier inputs, up to tick ${goalOf(run.inputs)}, are dropped.`,
      choice: { label: "Go back to them", choose: () => goBackTo(run) },
    });
  }

  function goBackTo(run: KeptRun): void {
    session.driver.pause();
    keeper.keep(run).then(
      () => resume(run),
      (error) => showError("error", "The earlier inputs could not be kept", error),
    );
  }

  sim.observers.add(observer);
  if (kept) resume(kept);
}

/** A run that crashed is asked for the tick that it crashed in, to show whether the edit has mended that. */
function goalOf(inputs: ReplayInputs): number {
  return inputs.crash?.tick ?? lastTickOf(inputs);
}

/**
 * Plays a run's inputs into a live sim, on whatever code that has, so that its recorder holds the whole run again.
 * Returns what stopped it short of its goal, if anything did.
 */
export function catchUp(sim: Simulation, inputs: ReplayInputs): string | undefined {
  const read = checkInputs(sim.game, inputs);
  if (!read.ok) return read.error.message;
  const goal = goalOf(inputs);
  const played = attempt(() => {
    read.value.restart(sim);
    new Playback(read.value, { sim }).playTo().orThrow();
  });
  if (!played.ok) return messageOf(played.error);
  if (sim.tick < goal) return `the run now ends at tick ${sim.tick}, in "${sim.outcome?.result}"`;
  // The new page will never hear of the release of a key that was down on the old one.
  const { controls } = sim;
  for (const { type, name, player } of [...controls.held(), ...controls.pending]) {
    if (type === "press") sim.release(name, player);
    if (type === "axis") sim.setAxis(name, 0, player);
  }
  return undefined;
}
