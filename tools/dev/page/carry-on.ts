/** Takes a run over an edit. Its inputs are kept until new code has played them all, or the user moves on. */
import { internalsOf } from "../../../src/core/internal.ts";
import type { Session } from "../../../src/pixi/host/index.ts";
import { catchUp, goalOf } from "./catch-up.ts";
import type { Keeper, KeptRun } from "./kept-run.ts";
import { dismiss, notify } from "./notices.ts";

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

  function moveOn(): void {
    if (!keeper.has()) return;
    keeper.drop();
    dismiss("resume");
    if (!kept?.paused) session.driver.resume();
  }

  function resume({ inputs, speed }: KeptRun): void {
    const tick = goalOf(inputs);
    const obstacle = catchUp(sim, inputs);
    session.driver.speed = speed;
    if (obstacle === undefined) {
      moveOn();
      notify("resume", { tone: "good", title: `New code, carrying on from tick ${tick}` });
      return;
    }
    notify("resume", {
      tone: "warning",
      title: `The new code does not get to tick ${tick}`,
      detail: `${obstacle}\nYour inputs are kept, and the next edit will play them again.`,
      choice: { label: "Drop them and restart", choose: () => session.restart() },
    });
  }

  if (kept) resume(kept);
  // A restart or a load is the user moving on from a run that the code no longer plays.
  sim.observers.add({ rewound: moveOn });
}
