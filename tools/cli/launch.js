#!/usr/bin/env node
/** The installed command. Node can start it too, so that a machine without Bun is told what it lacks. */
if (process.versions.bun) await import("./main.ts");
else await handOverToBun();

async function handOverToBun() {
  const { fileURLToPath } = await import("node:url");
  // On Windows, a Bun that npm installed is a .cmd file, which Node's own spawn does not find.
  const { default: spawn } = await import("cross-spawn");
  const main = fileURLToPath(new URL("main.ts", import.meta.url));
  const bun = spawn("bun", [main, ...process.argv.slice(2)], { stdio: "inherit" });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => bun.kill(signal));
  bun.on("error", ({ code, message }) => {
    const cause = code === "ENOENT" ? "which is not on the PATH" : `which did not start (${message})`;
    console.error(`error: the ticktape command runs on Bun, ${cause}`);
    console.error("  add it to this project:  npm install --save-dev bun");
    console.error("  or to this machine:      npm install --global bun");
    process.exitCode = 2;
  });
  bun.on("exit", (code, signal) => {
    process.exitCode = code ?? 1;
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
  });
}
