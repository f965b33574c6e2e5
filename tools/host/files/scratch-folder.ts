/** Temporary folders and files that are gone when the tool ends, also after a signal. */
import { mkdtempSync, openSync, realpathSync, rmSync, unlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { UsageError } from "../terminal/usage-error.ts";
import { causeOf } from "./cause.ts";

export interface ScratchFolder extends Disposable {
  /** Its real path, as a stack or git gives it. The system's own is a link on macOS, and may be a short name on Windows. */
  readonly path: string;
}

const uncleared = new Set<() => void>();
// Under Bun, `onExit` hears a signal and `process.exit`, but not a program that runs to its end or dies of an error.
process.once("exit", () => {
  for (const clear of uncleared) clear();
});

/** `killUsers` comes before the removal, so that no process writes to the folder again. */
export function makeScratchFolder(killUsers?: () => void): ScratchFolder {
  const path = inTemporaryFolder((prefix) => realpathSync.native(mkdtempSync(prefix)));
  function clear(): void {
    uncleared.delete(clear);
    killUsers?.();
    try {
      rmSync(path, { recursive: true, force: true, maxRetries: 5 });
    } catch (error) {
      // Windows keeps what any program still has open. That must not cost the command its result.
      console.error(`warning: cannot remove the temporary folder ${path}: ${causeOf(error)}`);
    }
  }
  uncleared.add(clear);
  const forget = onExit(clear);
  return {
    path,
    [Symbol.dispose]() {
      forget();
      clear();
    },
  };
}

/**
 * The descriptor of a file that is removed already, so that nothing is left however the tool ends. It has no folder of
 * its own, since Windows may refuse to remove the folder of an open file.
 */
export function openScratchFile(contents: Uint8Array): number {
  return inTemporaryFolder((prefix) => {
    const file = prefix + crypto.randomUUID();
    const descriptor = openSync(file, "wx+", 0o600);
    unlinkSync(file);
    writeFileSync(descriptor, contents);
    return descriptor;
  });
}

function inTemporaryFolder<T>(make: (prefix: string) => T): T {
  try {
    return make(join(tmpdir(), "ticktape-"));
  } catch (error) {
    const advice = `set ${process.platform === "win32" ? "TEMP" : "TMPDIR"} to a folder that can be written to`;
    throw new UsageError(`cannot use the temporary folder ${tmpdir()}: ${causeOf(error)}; ${advice}`, { cause: error });
  }
}
