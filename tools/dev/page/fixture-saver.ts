/** Asks the server to keep a run as a fixture, and says what came of it. Replacing a file takes a second click. */
import type { Connection } from "./connection.ts";
import type { FixtureRequest } from "./messages.ts";
import { notify } from "./notices.ts";

let isSaving = false;

/** Does nothing while an earlier request is under way. */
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
