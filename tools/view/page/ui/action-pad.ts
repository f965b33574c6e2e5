/** A form for each action of the game, so that a branch can be played with no renderer, or one exact tick at a time. */
import { type ComponentChild, h } from "preact";
import type { ActionDeclaration, Field } from "../../../../src/core/index.ts";
import { attempt, fail, messageOf } from "../../../../src/values/internal.ts";
import type { Viewer } from "../model/viewer.ts";

const NUMBERS = { axis: "a number from -1 to 1", pointer: "two numbers, as x, y" };

export function actionPad(viewer: Viewer): ComponentChild {
  const { sim } = viewer.playhead.cursor;
  function form(declaration: ActionDeclaration): ComponentChild {
    const { kind, name } = declaration;
    function onSubmit(event: SubmitEvent): void {
      event.preventDefault();
      const text = new FormData(event.currentTarget as HTMLFormElement).get("value") as string;
      const player = (document.getElementById("player") as HTMLInputElement).valueAsNumber;
      const type = (event.submitter as HTMLButtonElement).value;
      const given = attempt(() => sim.act({ type, name, player, ...fieldsOf(kind, text) }));
      viewer.choose({ notice: given.ok ? undefined : { text: `${name}: ${messageOf(given.error)}`, isError: true } });
    }
    const controls =
      kind === "button"
        ? ["press", "release"].map((value) => h("button", { value }, value))
        : [
            h("input", { name: "value", "aria-label": name, defaultValue: exampleOf(declaration) }),
            h("button", { value: kind }, "give"),
          ];
    return h(
      "form",
      { name, onSubmit },
      h("span", null, name, h("small", null, ` ${kind}`)),
      controls,
      hintsOf(declaration).map((hint) => h("small", { class: "hint" }, hint)),
    );
  }
  const pending = sim.controls.pending.map(({ type, name }) => `${type} ${name}`).join(", ");
  return h(
    "div",
    { class: "pad" },
    h(
      "label",
      null,
      h("span", null, "Player"),
      h("input", { id: "player", type: "number", min: 0, defaultValue: "0" }),
    ),
    sim.game.actions.map(form),
    h("p", null, `The next tick takes: ${pending || "nothing new"}.`),
  );
}

function exampleOf(declaration: ActionDeclaration): string {
  if (declaration.kind !== "intent") return declaration.kind === "axis" ? "1" : "0, 0";
  const fields = Object.entries(declaration.fields);
  return JSON.stringify(Object.fromEntries(fields.map(([name, { initial }]) => [name, initial])));
}

function hintsOf(declaration: ActionDeclaration): string[] {
  if (declaration.kind !== "intent") return declaration.kind === "button" ? [] : [NUMBERS[declaration.kind]];
  return Object.entries(declaration.fields).map(([name, field]) => `${name}: ${typeWords(field)}`);
}

function typeWords({ kind, options, item, key, shape }: Field): string {
  if (shape) return `{ ${shape.namedFields.map(({ name, field }) => `${name}: ${typeWords(field)}`).join(", ")} }`;
  if (!item) return options?.join(" | ") ?? kind;
  return key ? `map from ${typeWords(key)} to ${typeWords(item)}` : `${kind} of ${typeWords(item)}`;
}

function fieldsOf(kind: ActionDeclaration["kind"], text: string): object {
  if (kind === "button") return {};
  if (kind === "intent") return { payload: JSON.parse(text) };
  const numbers = text.split(",").map((part) => (part.trim() === "" ? Number.NaN : Number(part)));
  const [x, y] = numbers;
  if (kind === "axis" && numbers.length === 1 && Math.abs(x) <= 1) return { value: x };
  if (kind === "pointer" && numbers.length === 2 && numbers.every(Number.isFinite)) return { x, y };
  return fail("bad-value", `“${text}” is not ${NUMBERS[kind]}`);
}
