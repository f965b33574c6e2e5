/**
 * Input as state. Actions wait in `pending` until the next tick takes them. What stays down or deflected is
 * state; presses, releases and intents last for their tick alone.
 */

import { expectInteger, MAX_PLAYER, refuse } from "../../values/internal.ts";
import type { Fields, Values } from "../fields/field.ts";
import type { ActionDeclaration, Axis, Button, CheckedAction, Intent, Pointer } from "./action.ts";
import { declarationOf } from "./check-action.ts";
import type { KernelGame } from "./state.ts";

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** What a system reads. `player` is 0 unless given. */
export interface Input {
  held(button: Button, player?: number): boolean;
  /** Went down in this tick. A tap within one tick is `pressed` and `released`, and not `held`. */
  pressed(button: Button, player?: number): boolean;
  released(button: Button, player?: number): boolean;
  axis(axis: Axis, player?: number): number;
  pointer(pointer: Pointer, player?: number): Point;
  /** This tick's payloads, in the order given. */
  intents<F extends Fields>(intent: Intent<string, F>, player?: number): readonly Readonly<Values<F>>[];
}

/** One action of one player. */
interface Control {
  /** The action that put it where it is, unless it is at rest. */
  lasting: CheckedAction | undefined;
  /** Its latest action among the pending ones. */
  queued: CheckedAction | undefined;
  pressed: boolean;
  released: boolean;
  payloads: unknown[] | undefined;
}

const ORIGIN: Point = Object.freeze({ x: 0, y: 0 });
const NONE: readonly never[] = Object.freeze([]);

export class Controls {
  readonly input: Input;
  /** Hears of each read by a system. `isNew` says that this tick has a press, a release or an intent of that action. */
  onRead: ((name: string, player: number, isNew: boolean) => void) | undefined;
  /** By action name, in sorted order, and then by player. */
  readonly #controls: ReadonlyMap<string, (Control | undefined)[]>;
  #pending: CheckedAction[] = [];
  #touched: Control[] = [];
  #held: readonly CheckedAction[] | undefined;

  constructor(game: KernelGame) {
    this.#controls = new Map(game.actions.map(({ name }) => [name, []]));
    this.input = createInput((declared, kind, player = 0) => {
      if (declared?.kind !== kind)
        refuse("the action to read", `declared with action.${kind}`, declared?.name ?? declared);
      const players = this.#controls.get(declared.name);
      if (!players) declarationOf(game, declared.name, kind);
      const control = players?.[expectInteger(player, "a player", 0, MAX_PLAYER)];
      this.onRead?.(declared.name, player, Boolean(control?.pressed || control?.released || control?.payloads));
      return control;
    });
  }

  get pending(): readonly CheckedAction[] {
    return this.#pending;
  }

  /** Queues an action, unless it changes nothing. Of several values for one axis or pointer, the last stands. */
  give(action: CheckedAction): void {
    if (action.type !== "intent") {
      const control = this.#control(action);
      if (control.queued && (action.type === "axis" || action.type === "pointer")) {
        // Searched from the end, so one control passes over each other action once at most.
        this.#pending.splice(this.#pending.lastIndexOf(control.queued), 1);
        control.queued = undefined;
      }
      if (samePosition(control.queued ?? control.lasting, action)) return;
      control.queued = action;
    }
    this.#pending.push(action);
  }

  dropPending(): void {
    if (this.#pending.length === 0) return;
    for (const action of this.#pending) this.#control(action).queued = undefined;
    this.#pending = [];
  }

  /** `pre_advance`: applies the pending actions, and returns them. */
  inject(): readonly CheckedAction[] {
    const actions = this.#pending;
    if (actions.length === 0) return NONE;
    this.#pending = [];
    for (const action of actions) {
      const control = this.#control(action);
      control.queued = undefined;
      this.#touched.push(control);
      if (action.type === "intent") {
        if (control.payloads) control.payloads.push(action.payload);
        else control.payloads = [action.payload];
        continue;
      }
      this.#held = undefined;
      control.pressed ||= action.type === "press";
      control.released ||= action.type === "release";
      control.lasting = samePosition(undefined, action) ? undefined : action;
    }
    return actions;
  }

  endTick(): void {
    if (this.#touched.length === 0) return;
    for (const control of this.#touched) {
      control.pressed = false;
      control.released = false;
      control.payloads = undefined;
    }
    this.#touched = [];
  }

  /** The actions that would put resting controls where they are now, by name and then by player. */
  held(): readonly CheckedAction[] {
    if (this.#held) return this.#held;
    const held: CheckedAction[] = [];
    for (const players of this.#controls.values()) {
      for (const control of players) if (control?.lasting) held.push(control.lasting);
    }
    this.#held = held;
    return held;
  }

  restore(held: readonly CheckedAction[], pending: readonly CheckedAction[]): void {
    this.dropPending();
    if (held.length > 0 || this.held().length > 0) {
      for (const action of this.held()) this.#control(action).lasting = undefined;
      this.#pending = held.slice();
      this.inject();
      this.endTick();
      this.#held = undefined;
    }
    for (const action of pending) this.give(action);
  }

  #control({ name, player }: CheckedAction): Control {
    const players = this.#controls.get(name) as (Control | undefined)[];
    players[player] ??= { lasting: undefined, queued: undefined, pressed: false, released: false, payloads: undefined };
    return players[player];
  }
}

/** Whether `action` leaves a control where `before` put it. No action means at rest. */
function samePosition(before: CheckedAction | undefined, action: CheckedAction): boolean {
  if (action.type === "axis") return action.value === (before?.type === "axis" ? before.value : 0);
  if (action.type !== "pointer") return action.type === (before?.type ?? "release");
  const { x, y } = before?.type === "pointer" ? before : ORIGIN;
  return action.x === x && action.y === y;
}

type FindControl = (
  declared: ActionDeclaration,
  kind: ActionDeclaration["kind"],
  player?: number,
) => Control | undefined;

function createInput(find: FindControl): Input {
  return Object.freeze<Input>({
    held: (button, player) => find(button, "button", player)?.lasting !== undefined,
    pressed: (button, player) => find(button, "button", player)?.pressed === true,
    released: (button, player) => find(button, "button", player)?.released === true,
    axis(axis, player) {
      const lasting = find(axis, "axis", player)?.lasting;
      return lasting?.type === "axis" ? lasting.value : 0;
    },
    pointer(pointer, player) {
      const lasting = find(pointer, "pointer", player)?.lasting;
      return lasting?.type === "pointer" ? { x: lasting.x, y: lasting.y } : ORIGIN;
    },
    intents(intent, player) {
      const payloads = find(intent, "intent", player)?.payloads;
      return payloads ? (Object.freeze(payloads) as readonly never[]) : NONE;
    },
  });
}
