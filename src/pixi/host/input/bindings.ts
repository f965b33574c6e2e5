/** Which keys, buttons, sticks and touches give which action. Bindings are plain JSON, so a game can store its player's. */
import type { ActionDeclaration, Axis, Button, Game, Intent, Pointer } from "../../../core/index.ts";
import type { Given } from "../../../core/internal.ts";

/**
 * A `KeyboardEvent.code` such as `"Space"`; `"Mouse0"` to `"Mouse4"`; a gamepad's `"Pad0"` to `"Pad16"`; `"Touch"`,
 * `"TouchLeft"` or `"TouchRight"` for a finger anywhere or on that half of the canvas; `"Tap"`, `"TapLeft"` or `"TapRight"`
 * for one that lifts where it landed; or one direction of a drag, such as `"DragX+"` or `"DragLeftY-"`.
 */
export type ButtonSource = string;

/**
 * Two button sources, negative then positive; a gamepad's `"Stick0"` to `"Stick3"`; or `"DragX"`, `"DragY"`,
 * `"DragLeftX"` and so on, for a finger that works as a stick from where it lands.
 */
export type AxisSource = readonly [negative: ButtonSource, positive: ButtonSource] | string;

export type PointerSource = "Mouse" | "Touch" | "TouchLeft" | "TouchRight";

type Sources<D extends ActionDeclaration> = D extends Button
  ? ButtonSource
  : D extends Axis
    ? AxisSource
    : D extends Pointer
      ? PointerSource
      : D extends Intent
        ? { readonly on: ButtonSource; readonly payload?: Given<D["fields"]> }
        : never;

/** The sources of each action, for one player. Gamepads go, in order, to the players whose bindings use one. */
export type Bindings<G extends Game = Game> = {
  readonly [D in G["actions"][number] as D["name"]]?: readonly Sources<D>[];
};
