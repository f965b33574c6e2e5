/** Runs `ticktape dev` in Bun, behind Vite. It ends when its channel to this process closes, however Vite ends. */
import { spawn } from "node:child_process";
import type { RecordedPage } from "./recorded-pages.ts";

export interface BackEnd {
  /** Nothing, if it could not start. */
  readonly port: Promise<number | undefined>;
  readonly pages: Promise<readonly RecordedPage[]>;
  stop(): void;
}

/** What it says once it listens. */
export interface Listening {
  readonly port: number;
  readonly pages: readonly RecordedPage[];
}

const NO_BUN = "Bun was not found on the PATH; install it from https://bun.sh, and start Vite again";

export const BUN = process.versions.bun ? process.execPath : "bun";

export function problemOf(error: NodeJS.ErrnoException): string {
  return error.code === "ENOENT" ? NO_BUN : `Bun cannot start: ${error.message}`;
}

export function startBackEnd(cli: string, root: string, app: string, complain: (problem: string) => void): BackEnd {
  const child = spawn(BUN, [cli, "dev", "--port", "0", "--app", app], {
    cwd: root,
    stdio: ["ignore", "inherit", "inherit", "ipc"],
    serialization: "json",
  });
  const listening = new Promise<Listening | undefined>((settle) => {
    child.once("message", (message: Listening) => settle(message));
    child.on("error", (error: NodeJS.ErrnoException) => {
      complain(problemOf(error));
      settle(undefined);
    });
    child.once("exit", (code, signal) => {
      // Ctrl+C reaches it as well as Vite.
      if (!child.killed && signal !== "SIGINT" && code !== 0) {
        complain(`ticktape dev ended with ${signal ?? `exit code ${code}`}; mend the cause, and start Vite again`);
      }
      settle(undefined);
    });
  });
  return {
    port: listening.then((said) => said?.port),
    pages: listening.then((said) => said?.pages ?? []),
    stop: () => void child.kill(),
  };
}
