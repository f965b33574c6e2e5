/** Turns the run on a page into a replay or a fixture, and tells the user what came of it. */
import type { Session } from "../../../src/pixi/host/index.ts";
import { encodeReplay } from "../../../src/replay/index.ts";
import type { FixtureRequest } from "../../host/verify/save-fixture.ts";
import type { Connection } from "./connection.ts";
import { dismiss, type Notice, notify } from "./notices.ts";

export function withReplay(session: Session, use: (text: string) => void, seconds?: number): void {
  const replay = session.replay({ seconds });
  dismiss("replay");
  if (replay.length > 0 || replay.crash) use(encodeReplay(replay));
  else {
    const detail = "A replay would be empty. Play or step first, or download a save to keep this moment.";
    notify("replay", { tone: "warning", title: "No tick has been played yet", detail });
  }
}

export function claimsIn(typed: string): string[] {
  return typed.split(",").flatMap((claim) => claim.trim() || []);
}

let isSaving = false;

/**
 * Says what came of it. Replacing a file takes a second click. Does nothing while an earlier request is under way.
 * `typed` are claims to add to the file that this request has already made.
 */
export async function saveAsFixture(connection: Connection, request: FixtureRequest, typed?: string): Promise<void> {
  if (isSaving) return;
  isSaving = true;
  notify("fixture", { tone: "busy", title: "Replaying the run in Bun…" });
  const proves = [...(request.proves ?? []), ...claimsIn(typed ?? "")];
  const result = await connection.saveFixture({ ...request, proves });
  isSaving = false;
  const fieldFor = (saved: FixtureRequest, value = ""): Notice["field"] => ({
    label: "Add a claim",
    placeholder: "such as dash >= 2",
    value,
    submit: (text) => void saveAsFixture(connection, saved, text),
  });
  if (result.status === "saved") {
    const saved = { ...request, proves, name: result.file.split(/[\\/]/).at(-1), overwrite: true };
    const more = result.proves.length > 0 && {
      detail: `${result.summary}\nIt proves: ${result.proves.join(", ")}`,
      field: fieldFor(saved),
    };
    notify("fixture", { tone: "good", title: `Saved ${result.file}`, detail: result.summary, ...more });
  } else if (result.status === "exists") {
    const choose = (): void => void saveAsFixture(connection, { ...request, overwrite: true });
    notify("fixture", { tone: "warning", title: `${result.file} exists`, choice: { label: "Replace it", choose } });
  } else if (typed === undefined) {
    notify("fixture", { tone: "bad", title: "The run was not saved", detail: result.reason });
  } else {
    const title = `${request.name} is as it was`;
    notify("fixture", { tone: "bad", title, detail: result.reason, field: fieldFor(request, typed) });
  }
}
