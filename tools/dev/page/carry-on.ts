/** Takes a run over an edit. Its inputs are kept until new code has played them all, or the user moves on. */
import { internalsOf, type Observer } from "../../../src/core/internal.ts";
import type { Session } from "../../../src/pixi/host/index.ts";
import { catchUp, goalOf } from "./catch-up.ts";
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
