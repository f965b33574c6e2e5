/**
 * Keeps the seed and level, in their boxes and the address, on the run that was last started, loaded or rewound. The
 * config there is only what the user chose. Restart and a match play what they hold.
 */
import stringify from "fast-json-stable-stringify";
import type { SimOptions } from "../../../src/core/index.ts";
import { completeConfig, internalsOf, type SimReader } from "../../../src/core/internal.ts";
import type { Session } from "../../../src/pixi/host/index.ts";
import { chosenIn, defaultConfigOf } from "../../../src/replay/internal.ts";
import { type FieldValues, fromPortable, toPortable } from "../../../src/values/internal.ts";
import { onSubmit } from "./buttons.ts";
import { addressOf, openWindow } from "./match-address.ts";
import { byId, dismiss, showError } from "./notices.ts";
import { putInUrl, randomSeed, urlOf } from "./run-options.ts";
import { randomId } from "./tab.ts";

export function wireRunForm(session: Session, first: SimOptions): void {
  const sim = internalsOf(session.sim);
  const seed = byId<HTMLInputElement>("seed");
  const level = byId<HTMLSelectElement>("level");
  level.append(...[...sim.game.levels.keys()].map((name) => new Option(name, name)));
  (level.parentElement as HTMLElement).hidden = level.length === 0;

  let config = chosenIn(sim.game, completeConfig(sim.game, first.config));
  const withConfig = ({ seed, level }: SimOptions): SimOptions => ({
    seed,
    level,
    config: fromPortable(config, "config") as SimOptions["config"],
  });
  const chosen = (withSeed: number): SimOptions => withConfig({ seed: withSeed, level: level.value || null });

  function show(options: SimOptions): void {
    seed.value = String(options.seed);
    level.value = options.level ?? "";
    showChosen({ seed: options.seed, level: options.level });
  }
  function showChosen(options: SimOptions): void {
    showConfig(sim, config, (values: FieldValues) => {
      config = values;
      putInUrl(sim.game, withConfig(options));
      showChosen(options);
    });
  }
  function follow(options: SimOptions): void {
    show(options);
    putInUrl(sim.game, withConfig(options));
    dismiss("address");
  }
  show(first);
  sim.observers.add({ rewound: () => follow(sim) });

  function restart(withSeed: number): void {
    const options = chosen(withSeed);
    try {
      session.restart(options);
      // The sim's own level is another, if this one opens it at once.
      follow(options);
    } catch (error) {
      showError("error", "The game cannot restart", error);
    }
  }
  onSubmit("run", () => restart(seed.valueAsNumber));
  byId("new-seed").onclick = () => restart(randomSeed());
  byId("second-player").onclick = () => {
    if (!seed.reportValidity()) return;
    const [id, run] = [randomId(), urlOf(sim.game, chosen(seed.valueAsNumber))];
    openWindow(addressOf({ id, player: 1 }, run));
    location.assign(addressOf({ id, player: 0 }, run));
  };
}

/**
 * Lists the config values that the user chose, and those in which the run differs from what a restart would play. A save holds
 * every value, chosen or not, so one of its values is chosen only when the user keeps it. They are in their portable spelling.
 */
function showConfig(sim: SimReader, chosen: FieldValues, choose: (chosen: FieldValues) => void): void {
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
