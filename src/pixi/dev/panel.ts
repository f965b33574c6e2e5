/** Makes the dev page's buttons and keys work. None of them keeps the keyboard from the game. */
import type { Result } from "../../core/failure.ts";
import { internalsOf } from "../../core/sim/simulation.ts";
import { encodeReplay } from "../../replay/file/encode.ts";
import { download } from "../download.ts";
import type { Session } from "../session.ts";
import type { Connection } from "./connection.ts";
import { saveAsFixture } from "./fixture-saver.ts";
import { byId, notify } from "./notices.ts";
import { putInUrl, randomSeed } from "./run-options.ts";

const QUICK_SLOT = "quick";
const REPORT_SECONDS = 12;
const BUTTON_OF_KEY = new Map([
  ["F4", "quick-save"],
  ["F8", "save-fixture"],
  ["F9", "quick-load"],
]);

export function wirePanel(session: Session, connection: Connection): void {
  wireRestart(session);
  wireSaves(session);
  const replayText = (seconds?: number): string => encodeReplay(session.replay({ seconds }));
  onSubmit("fixture", () => {
    void saveAsFixture(connection, {
      replay: replayText(),
      name: byId<HTMLInputElement>("name").value.trim() || undefined,
    });
  });
  byId("download-replay").onclick = () => download(fileName(session, "replay"), replayText());
  byId("download-report").onclick = () => download(fileName(session, "report.replay"), replayText(REPORT_SECONDS));

  window.addEventListener("keydown", (event) => {
    const id = BUTTON_OF_KEY.get(event.key);
    if (!id || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (!event.repeat) byId(id).click();
  });
  // A clicked button that kept the focus would take the game's next Space or Enter. A detail of 0 is the keyboard.
  byId("panel").addEventListener("click", ({ target, detail }) => {
    if (detail > 0) (target as Element).closest("button")?.blur();
  });
  byId("panel").inert = false;
}

function wireRestart(session: Session): void {
  const { sim } = session;
  const seed = byId<HTMLInputElement>("seed");
  const level = byId<HTMLSelectElement>("level");
  level.append(...[...sim.game.levels.keys()].map((name) => new Option(name, name, false, name === sim.level)));
  (level.parentElement as HTMLElement).hidden = level.length === 0;
  function showSeed(): void {
    seed.value = String(sim.seed);
  }
  showSeed();
  internalsOf(sim).observers.add({ rewound: showSeed });

  function restart(options: { readonly seed: number }): void {
    const changes = { ...options, level: level.value || null };
    session.restart(changes);
    putInUrl(changes);
  }
  onSubmit("run", () => restart({ seed: seed.valueAsNumber }));
  byId("new-seed").onclick = () => restart({ seed: randomSeed() });
}

function wireSaves(session: Session): void {
  const { sim, slots } = session;
  function report(result: Result<void>, done: string, failed: string): void {
    notify(
      "save",
      result.ok ? { tone: "good", title: done } : { tone: "bad", title: failed, detail: result.error.message },
    );
  }
  byId("quick-save").onclick = async () => {
    const { tick } = sim;
    report(await slots.save(QUICK_SLOT), `Saved tick ${tick}`, "Not saved");
  };
  byId("quick-load").onclick = async () => report(await slots.load(QUICK_SLOT), "Loaded the quick save", "Not loaded");
  byId("download-save").onclick = () => download(fileName(session, "save"), session.save());

  const picker = byId<HTMLInputElement>("save-file");
  byId("open-save").onclick = () => picker.click();
  picker.onchange = async () => {
    const file = picker.files?.[0];
    if (file) report(session.load(await file.text()), `Loaded ${file.name}`, `${file.name} was not loaded`);
    // Otherwise choosing the same file again would be no change.
    picker.value = "";
  };
}

function onSubmit(id: string, act: () => void): void {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    act();
  };
}

function fileName({ sim }: Session, kind: string): string {
  return `${sim.game.id}-seed-${sim.seed}-tick-${sim.tick}.${kind}.json`;
}
