/** Stops in the browser's debugger, in a run of its own, so that nothing done there can change what the viewer shows. */
import { checkInputs, type PausableGame, Playback, type Timeline } from "../../../../src/replay/internal.ts";
import { endingWith, unwrap } from "../../../../src/values/internal.ts";
import { stepsTo } from "./slices.ts";
import { number } from "./words.ts";

/** A page cannot ask whether the tools are open. But nobody looks at a pause and resumes in less time than this. */
const SHORTEST_PAUSE_MS = 250;

const OPEN_THE_TOOLS = "open the browser's developer tools (F12), and try again.";

/** Returns what to tell the user afterwards. */
export function* pauseInSteps(
  pausable: PausableGame,
  { replay, firstTick }: Timeline,
  due: NonNullable<PausableGame["due"]>,
): Generator<void, string> {
  const inputs = unwrap(checkInputs(pausable.game, replay));
  const tick = number(due.tick);
  // The first tick is `setup`, which runs as a playback begins.
  let run = due.tick > firstTick ? new Playback(inputs) : undefined;
  function* play(): Generator<void, string> {
    if (run) yield* stepsTo(run, due.tick - 1);
    const beganMs = performance.now();
    pausable.due = due;
    if (run) run.step();
    else run = new Playback(inputs);
    const isMissed = pausable.due !== undefined;
    pausable.due = undefined;
    if (isMissed)
      return `Nothing paused: ${due.system ? `“${due.system}” does not run` : "no system runs"} in tick ${tick}.`;
    return performance.now() - beganMs < SHORTEST_PAUSE_MS
      ? `Nothing paused: ${OPEN_THE_TOOLS}`
      : `Tick ${tick} has run. If it did not pause, ${OPEN_THE_TOOLS}`;
  }
  return yield* endingWith(() => run?.dispose(), play());
}
