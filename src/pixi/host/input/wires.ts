/** Checks bindings against a game. A mistake is refused with its place, so that no key silently does nothing. */
import type { ActionDeclaration, Game, Intent } from "../../../core/index.ts";
import { expectArray, expectObject, failingAt, MAX_PLAYER, refuse, refuseName } from "../../../values/internal.ts";
import type { AxisSource, ButtonSource } from "./bindings.ts";

/** One action of one player, with all its sources. */
export type Wire = { readonly name: string; readonly player: number } & (
  | { readonly kind: "button" | "pointer"; readonly sources: readonly string[] }
  | { readonly kind: "axis"; readonly sources: readonly AxisSource[] }
  | { readonly kind: "intent"; readonly sources: readonly { readonly on: ButtonSource; readonly payload?: unknown }[] }
);

const BUTTONS = [
  "Key[A-Z]|Digit\\d|F([1-9]|1\\d|2[0-4])|Arrow(Up|Down|Left|Right)|(Shift|Control|Alt|Meta|Bracket)(Left|Right)",
  "Space|Enter|Escape|Tab|Backspace|Delete|Insert|Home|End|Page(Up|Down)|(Caps|Num|Scroll)Lock|Pause|PrintScreen",
  "Backquote|Backslash|Comma|Equal|Minus|Period|Quote|Semicolon|Slash|ContextMenu|Intl(Backslash|Ro|Yen)",
  "Numpad(\\d|Add|Subtract|Multiply|Divide|Decimal|Comma|Equal|Enter)|Convert|NonConvert|KanaMode|Lang[1-5]",
  "Mouse[0-4]|Pad(\\d|1[0-6])|(Touch|Tap)(Left|Right)?|Drag(Left|Right)?[XY][-+]",
];
const FORMS = {
  button: [
    new RegExp(`^(${BUTTONS.join("|")})$`),
    'a KeyboardEvent.code such as "KeyW" or "Space", "Mouse0" to "Mouse4", "Pad0" to "Pad16", or a finger such as "Touch", "TapRight" or "DragLeftX-"',
  ],
  axis: [
    /^(Stick[0-3]|Drag(Left|Right)?[XY])$/,
    'a pair such as ["KeyA", "KeyD"], "Stick0" to "Stick3", or a drag such as "DragX" or "DragLeftY"',
  ],
  pointer: [/^(Mouse|Touch(Left|Right)?)$/, '"Mouse", "Touch", "TouchLeft" or "TouchRight"'],
} as const;

export function wiresOf(game: Game, byPlayer: readonly unknown[]): Wire[] {
  if (byPlayer.length > MAX_PLAYER + 1) refuse("the number of players", `at most ${MAX_PLAYER + 1}`, byPlayer.length);
  const actions = new Map(game.actions.map((action) => [action.name, action]));
  return byPlayer.flatMap((bindings, player) => {
    const owner = byPlayer.length > 1 ? `bindings[${player}]` : "bindings";
    return Object.entries(expectObject(bindings, owner)).map(([name, list = []]) => {
      const action = actions.get(name) ?? refuseName("action", name, actions.keys(), owner);
      const place = `${owner}.${name}`;
      const sources = expectArray(list, place).map((source, i) => checkSource(action, source, `${place}[${i}]`));
      return { kind: action.kind, name, player, sources } as Wire;
    });
  });
}

/** Every key and button that the wires listen to. */
export function buttonsOf(wires: readonly Wire[]): Set<ButtonSource> {
  return new Set(
    wires.flatMap((wire) => (wire.kind === "intent" ? wire.sources.map(({ on }) => on) : wire.sources.flat())),
  );
}

/** The players who have a use for a gamepad, in order. */
export function padPlayersOf(wires: readonly Wire[]): number[] {
  const usesPad = (wire: Wire): boolean => [...buttonsOf([wire])].some((source) => /^(Pad|Stick)/.test(source));
  return [...new Set(wires.filter(usesPad).map(({ player }) => player))];
}

function checkSource(action: ActionDeclaration, source: unknown, place: string): unknown {
  if (action.kind === "intent") return checkTrigger(action, source, place);
  if (action.kind === "axis" && Array.isArray(source) && source.length === 2)
    return source.map((button, i) => checkName("button", button, `${place}[${i}]`));
  return checkName(action.kind, source, place);
}

function checkTrigger({ shape }: Intent, source: unknown, place: string): unknown {
  const { on, payload } = expectObject(source, `${place}, such as { on: "Enter" },`, ["on", "payload"]);
  const whole = failingAt(`${place}.payload`, "bad-value", () => shape.complete(payload));
  return { on: checkName("button", on, `${place}.on`), payload: whole };
}

function checkName(kind: keyof typeof FORMS, source: unknown, place: string): string {
  const [form, wanted] = FORMS[kind];
  return typeof source === "string" && form.test(source) ? source : refuse(place, wanted, source);
}
