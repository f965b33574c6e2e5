/** A temporary folder that is gone when the tool ends, also after a signal. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { UsageError } from "../terminal/usage-error.ts";
import { causeOf } from "./cause.ts";

export interface ScratchFolder extends Disposable {
  readonly path: string;
}

/** `killUsers` comes before the removal, so that no process writes to the folder again. */
export function makeScratchFolder(killUsers?: () => void): ScratchFolder {
  const path = makeFolder();
  function clear(): void {
    killUsers?.();
    rmSync(path, { recursive: true, force: true, maxRetries: 5 });
  }
  const forget = onExit(clear);
  return {
    path,
    [Symbol.dispose]() {
      forget();
      clear();
    },
  };
}

function makeFolder(): string {
  try {
    return mkdtempSync(join(tmpdir(), "ticktape-"));
  } catch (error) {
    const advice = `set ${process.platform === "win32" ? "TEMP" : "TMPDIR"} to a folder that can be written to`;
    throw new UsageError(`cannot use the temporary folder ${tmpdir()}: ${causeOf(error)}; ${advice}`, { cause: error });
  }
}
