/** Runs `ticktape dev` in Bun, behind Vite. It ends when its channel to this process closes, however Vite ends. */
import { spawn } from "node:child_process";

export interface BackEnd {
  /** Nothing, if it could not start. */
  readonly port: Promise<number | undefined>;
  stop(): void;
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
  const port = new Promise<number | undefined>((settle) => {
    child.once("message", (address: { readonly port: number }) => settle(address.port));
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
  return { port, stop: () => void child.kill() };
}
