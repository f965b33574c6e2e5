/** Turns the run on a page into a replay or a fixture, and tells the user what came of it. */
import type { Session } from "../../../src/pixi/host/index.ts";
import { encodeReplay } from "../../../src/replay/index.ts";
import type { FixtureRequest } from "../../host/verify/save-fixture.ts";
import type { Connection } from "./connection.ts";
import { dismiss, notify } from "./notices.ts";

export function withReplay(session: Session, use: (text: string) => void, seconds?: number): void {
  const replay = session.replay({ seconds });
  dismiss("replay");
  if (replay.length > 0 || replay.crash) use(encodeReplay(replay));
  else {
    const detail = "A replay would be empty. Play or step first, or download a save to keep this moment.";
    notify("replay", { tone: "warning", title: "No tick has been played yet", detail });
  }
}

let isSaving = false;

/** Says what came of it. Replacing a file takes a second click. Does nothing while an earlier request is under way. */
export async function saveAsFixture(connection: Connection, request: FixtureRequest): Promise<void> {
  if (isSaving) return;
  isSaving = true;
  notify("fixture", { tone: "busy", title: "Replaying the run in Bun…" });
  const result = await connection.saveFixture(request);
  isSaving = false;
  if (result.status === "saved") {
    notify("fixture", { tone: "good", title: `Saved ${result.file}`, detail: result.summary });
  } else if (result.status === "exists") {
    const choose = (): void => void saveAsFixture(connection, { ...request, overwrite: true });
    notify("fixture", { tone: "warning", title: `${result.file} exists`, choice: { label: "Replace it", choose } });
  } else {
    notify("fixture", { tone: "bad", title: "The run was not saved", detail: result.reason });
  }
}
