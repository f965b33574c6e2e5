/** A form for each action of the game, so that a branch can be played with no renderer, or one exact tick at a time. */
import { type ComponentChild, h } from "preact";
import type { ActionDeclaration } from "../../../core/declare/action.ts";
import { attempt, messageOf } from "../../../core/failure.ts";
import type { Viewer } from "../viewer.ts";

const EXAMPLES = { axis: "1", pointer: "0, 0", intent: "{}" };

export function actionPad(viewer: Viewer): ComponentChild {
  const { sim } = viewer.playback.cursor;
  function form({ kind, name }: ActionDeclaration): ComponentChild {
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
            h("input", { name: "value", "aria-label": name, defaultValue: EXAMPLES[kind] }),
            h("button", { value: kind }, "give"),
          ];
    return h("form", { name, onSubmit }, h("span", null, name, h("small", null, ` ${kind}`)), controls);
  }
  const pending = sim.state.controls.pending.map(({ type, name }) => `${type} ${name}`).join(", ");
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

function fieldsOf(kind: ActionDeclaration["kind"], text: string): object {
  if (kind === "button") return {};
  if (kind === "intent") return { payload: JSON.parse(text) };
  const [x, y] = text.split(",").map(Number);
  return kind === "axis" ? { value: x } : { x, y };
}
