/**
 * Runs `ticktape verify` for a test, in Bun whatever runs the test, or its work in a fresh Node if there is no Bun. It
 * waits, so a test case stays synchronous.
 */
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";
import type { Game } from "../../src/core/index.ts";
import { running } from "../../src/core/internal.ts";
import { makeScratchFolder } from "../host/files/scratch-folder.ts";
import { findConfig } from "../host/project/config-file.ts";
import { isPage } from "../host/runner/task.ts";
import { shownPath } from "../host/terminal/words.ts";
import type { Reported } from "../host/verify/report.ts";
import type { FoundExport, GameExport } from "./export-task.ts";
import { outermostFile } from "./outermost-file.ts";
import type { NodeRequest } from "./verify-in-node.ts";

const BUN = process.versions.bun ? process.execPath : "bun";

/** Where the command can import this game, or why it cannot. */
export function exportOf({ id, definedAt }: Game, testFile: string | undefined): FoundExport {
  const madeBy = outermostFile(definedAt);
  if (madeBy === undefined || madeBy === testFile) return { whyNot: "the test makes it, and no module exports it" };
  if (spawnSync(BUN, ["--version"]).error) return askNode(madeBy, { id });
  return askBun("tools/testing/find-export.ts", [JSON.stringify({ id, madeBy })]);
}

export function verifyByCommand(file: string, { module, name, isInNode }: GameExport): Reported {
  if (isInNode) return askNode(module, { name, file });
  if (name === "default") return verifyOn(file, module);
  using scratch = makeScratchFolder();
  const entry = join(scratch.path, "game.js");
  writeFileSync(entry, `export { ${JSON.stringify(name)} as default } from ${JSON.stringify(module)};`);
  return verifyOn(file, entry);
}

/** `name` is from the page's id. The config says where that page is, or else it is in the project's root. */
export function verifyPage(file: string, name: string): { result: Reported; flags?: string[] } {
  const config = findConfig(dirname(resolve(file)));
  const module = join(dirname(config ?? "."), name);
  // The name is the file's word, and any other kind of module would be run.
  const whyNot = !isPage(module)
    ? "its id names no HTML file"
    : spawnSync(BUN, ["--version"]).error && "a page is replayed by the ticktape command, and Bun is not on the PATH";
  if (whyNot) return { result: { file, ok: false, status: "refused", error: whyNot } };
  const listed = config ? verifyOn(resolve(file), undefined, dirname(config)) : undefined;
  if (listed && (listed.status !== "refused" || !existsSync(module))) return { result: { ...listed, file } };
  return { result: verifyOn(file, module), flags: flagsFor({ module, name: "default" }) };
}

/** What the commands that a report suggests need to find the same game. */
export function flagsFor({ module, name }: GameExport): string[] {
  return name === "default" ? ["--game", shownPath(module)] : [];
}

function verifyOn(file: string, module: string | undefined, cwd?: string): Reported {
  const args = ["verify", "--json", ...(module ? [`--game=${module}`] : []), "--", file];
  const { error, results } = askBun<{ error?: string; results: Reported[] }>("tools/cli/launch.js", args, cwd);
  return error === undefined ? results[0] : { file, ok: false, status: "refused", error };
}

/** `script` is one of this package's sources. What the game logs goes to the runner's standard error. */
function askBun<Answer>(script: string, args: readonly string[], cwd?: string): Answer {
  const { error, stdout, status, signal } = spawnSync(BUN, [inPackage(script), ...args], {
    stdio: ["ignore", "pipe", "inherit"],
    encoding: "utf8",
    cwd,
    maxBuffer: Number.POSITIVE_INFINITY,
  });
  if (error) throw error;
  if (stdout === "") throw new Error(`Bun ended with ${signal ?? `exit code ${status}`}, and gave no verdict`);
  return JSON.parse(stdout);
}

function askNode<Answer>(module: string, task: NodeRequest["task"]): Answer {
  using scratch = makeScratchFolder();
  const answerFile = join(scratch.path, "answer.json");
  const request: NodeRequest = { module, isPortable: running.isPortable === true, task };
  const args = [inPackage("dist/tools/testing/verify-in-node.js"), JSON.stringify(request), answerFile];
  const { error, status, signal } = spawnSync(process.execPath, args, { stdio: ["ignore", 2, 2] });
  if (error) throw error;
  if (!existsSync(answerFile))
    throw new Error(`Node ended with ${signal ?? `exit code ${status}`}, and gave no verdict`);
  return JSON.parse(readFileSync(answerFile, "utf8"));
}

function inPackage(path: string): string {
  return join(dirname(createRequire(import.meta.url).resolve("ticktape/package.json")), path);
}
