/**
 * Lists the config values that the user chose, and those in which the run differs from what a restart would play. A
 * save holds every value, chosen or not, so one of its values is chosen only when the user keeps it.
 */
import stringify from "fast-json-stable-stringify";
import type { SimReader } from "../../../src/core/internal.ts";
import { defaultConfigOf } from "../../../src/replay/internal.ts";
import { type FieldValues, toPortable } from "../../../src/values/internal.ts";
import { byId } from "./notices.ts";

/** The values are in their portable spelling. */
export function showConfig(sim: SimReader, chosen: FieldValues, choose: (chosen: FieldValues) => void): void {
  const playing = toPortable(sim.config) as FieldValues;
  const rows = Object.entries({ ...defaultConfigOf(sim.game), ...chosen }).flatMap(([name, value]) => {
    const [next, now] = [stringify(value), stringify(playing[name])];
    const text = `${name}: ${next}${next === now ? "" : ` (${now} in this run)`}`;
    const { [name]: _, ...others } = chosen;
    if (Object.hasOwn(chosen, name)) return [row(text, "Clear", () => choose(others))];
    return next === now ? [] : [row(text, `Keep ${now}`, () => choose({ ...chosen, [name]: playing[name] }))];
  });
  byId("config").replaceChildren(...rows);
}

function row(text: string, label: string, onclick: () => void): HTMLElement {
  const item = document.createElement("li");
  item.append(
    Object.assign(document.createElement("code"), { textContent: text }),
    Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick }),
  );
  return item;
}
