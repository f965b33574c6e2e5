/**
 * The input that the search tries. Each try has a style: how long each control is held, and what is aimed at. A try from
 * a state mostly keeps the style that led there, so the styles that suit a game spread.
 */
import type { ActionDeclaration, Field, Game, Intent, Point, Rng } from "../../core/index.ts";
import {
  type CheckedAction,
  checkAction,
  type FieldGroup,
  type Pose,
  type SimReader,
  type Simulation,
} from "../../core/internal.ts";
import { releasesOf } from "../../replay/internal.ts";
import { unlessThrows } from "../../values/internal.ts";
import { fits, pointFor, valueFor } from "../fuzz/values.ts";
import { choicesOf } from "../policies/choices.ts";

const MAX_SEATS = 4;
const MAX_PROVEN = 64;

interface Habit {
  /** The chance that the control is set anew at a look. */
  readonly change: number;
  /** The chance that it is then off rest. */
  readonly use: number;
  /** For a pointer: which component's nearest holder it follows, if that has a position. Else how far it strays. */
  readonly target: string | undefined;
  readonly reach: number;
  /** For an intent: how many are given at once, the chance that one is a proven one, and which option a burst keeps to. */
  readonly burst: number;
  readonly reuse: number;
  readonly leaning: number;
}

export interface Style {
  /** One for each of the game's actions. */
  readonly habits: readonly Habit[];
  /** `single` uses one control at a time, as a game of turns wants. `listed` takes the choices of the game's bot. */
  readonly manner: "free" | "single" | "listed" | "idle";
}

export const IDLE: Style = { habits: [], manner: "idle" };

export class Moves {
  /** The players whose input the game has read. */
  readonly seats = new Set([0]);
  readonly #game: Game;
  readonly #rng: Rng;
  readonly #controls: readonly ActionDeclaration[];
  /** Intents that have led somewhere new. Most made-up ones are refused by the game's rules. */
  readonly #proven = new Map<string, CheckedAction>();

  constructor(game: Game, rng: Rng) {
    this.#game = game;
    this.#rng = rng;
    this.#controls = game.actions.filter((declared) => !("meansAway" in declared));
  }

  noteSeat(player: number): void {
    if (player > 0 && player < MAX_SEATS) this.seats.add(player);
  }

  noteProven(action: CheckedAction | Pose): void {
    if (!("payload" in action)) return;
    this.#proven.set(JSON.stringify(action), action);
    if (this.#proven.size > MAX_PROVEN) this.#proven.delete(this.#rng.pick([...this.#proven.keys()]));
  }

  /** `keep` is the chance that each habit of `parent` stays. */
  styleAfter(parent: Style | undefined, keep: number, isRealTime: boolean): Style {
    const rng = this.#rng;
    const old = parent?.manner === "idle" ? undefined : parent;
    const habits = this.#controls.map(
      (declared, index): Habit =>
        old && rng.chance(keep)
          ? old.habits[index]
          : {
              change: rng.pick([0.06, 0.12, 0.25, 0.25, 0.5, 1]),
              use: rng.pick([0, 0.3, 0.5, 0.5, 0.9, 1]),
              target: rng.chance(0.7) ? this.#anyComponent() : undefined,
              reach: rng.pick([10, 300, 1000, 1000]),
              burst: isRealTime || takesMany(declared) ? rng.pick([1, 1, 1, 8]) : 1,
              reuse: rng.pick([0, 0.5, 0.8]),
              leaning: rng.next(),
            },
    );
    if (old && rng.chance(keep)) return { habits, manner: old.manner };
    if (this.#game.bot && rng.chance(0.5)) return { habits, manner: "listed" };
    return { habits, manner: rng.chance(isRealTime ? 0.1 : 0.7) ? "single" : "free" };
  }

  /** The actions of one look. `here` is the place, and `isFirst` says that the try begins. `decisions` is how many a bot makes in a look. */
  next(
    sim: Simulation,
    style: Style,
    here: Point | undefined,
    isFirst: boolean,
    decisions: number,
  ): readonly CheckedAction[] {
    const rng = this.#rng;
    const actions: CheckedAction[] = [];
    if (style.manner === "listed") return isFirst || rng.chance(decisions) ? rng.pick(choicesOf(sim)) : actions;
    if (style.manner !== "free") actions.push(...releasesOf(sim.controls.held()));
    if (style.manner === "idle" || this.#controls.length === 0) return actions;
    for (const player of this.seats) {
      const only = style.manner === "single" ? rng.pick(this.#controls) : undefined;
      for (const [index, declared] of this.#controls.entries()) {
        const habit = style.habits[index];
        const follows = declared.kind === "pointer" && habit.target !== undefined;
        if (only ? declared !== only : !follows && !rng.chance(isFirst ? 0.7 : habit.change)) continue;
        for (let left = declared.kind === "intent" ? habit.burst : 1; left > 0; left--) {
          const action = this.#actionOf(sim, declared, player, only ? { ...habit, use: 1 } : habit, here);
          if (action) actions.push(action);
        }
      }
    }
    return actions;
  }

  #actionOf(
    sim: SimReader,
    declared: ActionDeclaration,
    player: number,
    habit: Habit,
    here: Point | undefined,
  ): CheckedAction | undefined {
    const rng = this.#rng;
    const { name } = declared;
    const isUsed = rng.chance(habit.use);
    switch (declared.kind) {
      case "button":
        return { type: isUsed ? "press" : "release", name, player };
      case "axis": {
        const value = !isUsed ? 0 : rng.chance(0.9) ? rng.pick([-1, 1]) : rng.int(-3, 3) / 4;
        return { type: "axis", name, player, value };
      }
      case "pointer": {
        const aimed = nearestOf(sim, habit.target, here);
        if (!aimed && habit.target && !rng.chance(habit.change)) return undefined;
        const point = aimed ?? pointFor(habit.reach, rng, sim);
        return unlessThrows(() => checkAction(this.#game, { type: "pointer", name, player, ...point }));
      }
      case "intent":
        return isUsed ? this.#intentOf(sim, declared, player, habit) : undefined;
    }
  }

  #intentOf(sim: SimReader, { name, shape }: Intent, player: number, habit: Habit): CheckedAction | undefined {
    const rng = this.#rng;
    const proven = rng.chance(habit.reuse) ? [...this.#proven.values()].filter((action) => action.name === name) : [];
    if (proven.length > 0) return { ...rng.pick(proven), player };
    const values = shape.namedFields.map(({ name: key, field }) => {
      const { options } = field;
      if (options && habit.burst > 1) return [key, options[Math.floor(habit.leaning * options.length)]];
      const isNumber = ["i32", "f64", "int"].includes(field.kind);
      return [key, isNumber && rng.chance(0.6) ? smallInteger(field, rng) : valueFor(field, rng, sim)];
    });
    const payload = Object.fromEntries(values);
    return unlessThrows(() => checkAction(this.#game, { type: "intent", name, player, payload }));
  }

  #anyComponent(): string | undefined {
    const { components } = this.#game;
    return components.length > 0 ? this.#rng.pick(components).name : undefined;
  }
}

/** A step, a slot or a square. Within a field's bounds, each is as likely as the next. */
function smallInteger(field: Field, rng: Rng): number {
  const reach = field.kind === "int" ? rng.pick([16, 16, 128]) : rng.pick([1, 4, 16]);
  for (let draws = 0; draws < 32; draws++) {
    const value = Math.round(field.initial as number) + rng.int(-reach, reach);
    if (fits(field, value)) return value;
  }
  return field.initial as number;
}

function takesMany(declared: ActionDeclaration): boolean {
  return declared.kind === "intent" && declared.shape.namedFields.some(({ field }) => field.holds("list"));
}

/** Of the entities with that component, by the first of their components that has an `x` and a `y` and is no speed. */
function nearestOf({ entities }: SimReader, target: string | undefined, here = { x: 0, y: 0 }): Point | undefined {
  const rows = entities.groups.find(({ shape }) => shape.name === target)?.rows?.() ?? [];
  const columnOf = ({ shape, columns }: FieldGroup, axis: string): FieldGroup["columns"][number] =>
    columns[shape.namedFields.findIndex(({ name }) => name === axis)];
  const placed = entities.groups.find(
    (group) =>
      group.holderAt && group.has?.(rows[0]) && columnOf(group, "x") && !/^(vel|speed|dir)/i.test(group.shape.name),
  );
  if (!placed || rows.length === 0) return undefined;
  const [xs, ys] = [columnOf(placed, "x"), columnOf(placed, "y")];
  let [nearest, least]: [Point | undefined, number] = [undefined, Number.POSITIVE_INFINITY];
  for (const row of rows) {
    if (!placed.has?.(row)) continue;
    const offset = placed.offsetOf?.(row) ?? row;
    const [x, y] = [Number(xs[offset]), Number(ys?.[offset] ?? 0)];
    const distance = (x - here.x) * (x - here.x) + (y - here.y) * (y - here.y);
    if (distance < least) [nearest, least] = [{ x, y }, distance];
  }
  return nearest;
}
