/** Runs `ticktape dev` in Bun, behind Vite. It ends when its channel to this process closes, however Vite ends. */
import { spawn } from "node:child_process";
import type { HttpServer } from "vite";

/** What it says once it listens. */
export interface Listening {
  readonly port: number;
  /** The listed pages, each with the address of its recorder. */
  readonly pages: readonly { readonly file: string; readonly url: string }[];
}

/** Settles with nothing, if it could not start. */
export type BackEnd = Promise<Listening | undefined>;

const NO_BUN = "Bun was not found on the PATH; install it from https://bun.sh, and start Vite again";

export const BUN = process.versions.bun ? process.execPath : "bun";

export function problemOf(error: NodeJS.ErrnoException): string {
  return error.code === "ENOENT" ? NO_BUN : `Bun cannot start: ${error.message}`;
}

export function startBackEnd(vite: HttpServer, args: string[], root: string, complain: (why: string) => void): BackEnd {
  const child = spawn(BUN, args, {
    cwd: root,
    stdio: ["ignore", "inherit", "inherit", "ipc"],
    serialization: "json",
  });
  vite.once("close", () => child.kill());
  return new Promise((settle) => {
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
}
