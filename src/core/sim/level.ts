/** Opening a level. One reached in play is built as one that a run starts in, but for the resources that are kept. */

import { fail } from "../../values/internal.ts";
import type { Game } from "../game/game.ts";
import type { Context, System } from "../game/system.ts";
import { atNormalSpeed } from "../kernel/clock-state.ts";
import type { ScheduledSystem } from "../kernel/schedule.ts";
import type { LevelChange, State } from "../kernel/state.ts";
import { partOf } from "./context.ts";

const MAX_LEVEL_CHANGES = 100;
/** The system that clears the old level away. */
export const CHANGE_LEVEL = "change level";

/** `afterSetup` runs between the two. */
export function openingSystems(
  { setup, levels, externals }: Game,
  level: string | null,
  afterSetup?: () => void,
): ScheduledSystem<Context>[] {
  const fill = level === null ? undefined : levels.get(level);
  const systems: [string, System | undefined][] = [
    ...externals.map((declared): [string, System] => [
      `create ${declared.name}`,
      (context) => partOf(context, declared).open(),
    ]),
    ["setup", setup],
    ["keep resources", afterSetup],
    [`level ${level}`, fill],
  ];
  return systems.flatMap(([name, run]) => (run ? [{ name, run }] : []));
}

/** `changes` is how many have come before it, with no tick between. */
export function changingSystems(
  state: State<Game>,
  { level, keep }: LevelChange,
  changes: number,
): ScheduledSystem<Context>[] {
  let restorers: (() => void)[] = [];
  function clear(): void {
    // A level may itself ask for another as it opens.
    if (changes === MAX_LEVEL_CHANGES)
      fail("bad-call", `${MAX_LEVEL_CHANGES} levels in a row called changeLevel as they opened`);
    restorers = state.parts.map((part) => part.leaveLevel(keep));
    // Whatever would have ended a pause or a slow motion has just been cleared away.
    state.status = { ...state.status, level, clocks: atNormalSpeed(state.status.clocks) };
  }
  function restoreKept(): void {
    for (const restore of restorers) restore();
  }
  return [{ name: CHANGE_LEVEL, run: clear }, ...openingSystems(state.game, level, restoreKept)];
}
