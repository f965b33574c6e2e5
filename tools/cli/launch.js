#!/usr/bin/env bun
/**
 * The package's bin. The command runs only on a Bun that is new enough, and anything else is told what to do. This is
 * JavaScript, since Yarn gives a bin to Node whatever its first line says.
 */
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);
const NEEDED = require("../../package.json").engines.bun;
const args = process.argv.slice(2);

/** @param {string} error */
function refuse(error) {
  if (args.includes("--json")) console.log(JSON.stringify({ error }, null, 2));
  console.error(`error: ${error}`);
  process.exitCode = 2;
}

/** This process ends as Bun does, and passes on the signals that would have ended it. */
function handToBun() {
  const child = require("node:child_process").spawn("bun", [import.meta.filename, ...args], { stdio: "inherit" });
  for (const signal of ["SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal));
  // A terminal sends Ctrl+C to both, and a second one would cut Bun's clean-up short.
  process.on("SIGINT", () => require("node:tty").isatty(0) || child.kill("SIGINT"));
  child.on("error", (/** @type {NodeJS.ErrnoException} */ { code, message }) => {
    const advice = "install it from https://bun.sh, or add the package bun to the project";
    refuse(code === "ENOENT" ? `ticktape needs Bun ${NEEDED} on the PATH; ${advice}` : `Bun cannot start: ${message}`);
  });
  child.on("exit", (/** @type {number} */ code, /** @type {string | null} */ signal) => {
    process.exitCode = signal ? 128 + require("node:os").constants.signals[signal] : code;
  });
}

if (process.versions.pnp) {
  refuse(`Bun cannot read Plug'n'Play's packages; run "yarn config set nodeLinker node-modules", then "yarn install"`);
} else if (!process.versions.bun) {
  handToBun();
} else if (!Bun.semver.satisfies(Bun.version, NEEDED)) {
  const advice = `run "bun upgrade", or upgrade the package bun if the project has it`;
  refuse(`ticktape needs Bun ${NEEDED}, and ${process.execPath} is ${Bun.version}; ${advice}`);
} else {
  await import("./main.ts");
}
