/**
 * A script for Node, where there is no Bun: imports a test's game afresh, and verifies one fixture on it. With no fixture,
 * it only finds the game's export. The answer goes to a file, as the game may print.
 */
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Game } from "../../src/core/index.ts";
import { isGame } from "../../src/core/internal.ts";
import { attempt, messageOf } from "../../src/values/internal.ts";
import { readFixture } from "../host/files/replay-or-save.ts";
import { refusal } from "../host/terminal/refusal.ts";
import { shownPath } from "../host/terminal/words.ts";
import type { Reported } from "../host/verify/report.ts";
import { verifyAs } from "../host/verify/verify-file.ts";
import { verifySave } from "../host/verify/verify-save.ts";
import type { FoundExport } from "./export-task.ts";
import { outermostFile } from "./outermost-file.ts";

export interface NodeRequest {
  readonly module: string;
  /** Whether the test's process has `ticktape/portable`, which a file above `module` may have imported. */
  readonly isPortable: boolean;
  readonly task: { readonly id: string } | { readonly name: string; readonly file: string };
}

async function findExport(module: string, id: string): Promise<FoundExport> {
  try {
    const exported = Object.entries(await import(pathToFileURL(module).href));
    const games = exported.filter(
      ([, value]) => isGame(value) && value.id === id && outermostFile(value.definedAt) === module,
    );
    if (new Set(games.map(([, game]) => game)).size === 1) return { module, name: games[0][0], isInNode: true };
    return { whyNot: `${shownPath(module)} does not export exactly one game with that id` };
  } catch (error) {
    return { whyNot: `Bun is not on the PATH, and Node cannot load ${shownPath(module)}: ${messageOf(error)}` };
  }
}

async function verify(module: string, name: string, file: string): Promise<Reported> {
  const game: Game = (await import(pathToFileURL(module).href))[name];
  const verified = attempt(() => {
    const { replay, save } = readFixture(file);
    return replay ? verifyAs(file, game, replay) : verifySave(file, game, save);
  });
  return verified.ok ? verified.value : refusal(file, verified.error);
}

const [request, answerFile] = process.argv.slice(2);
const { module, isPortable, task }: NodeRequest = JSON.parse(request);
if (isPortable) await import("../../src/pixi/host/portable.ts");
const answer = await ("id" in task ? findExport(module, task.id) : verify(module, task.name, task.file));
writeFileSync(answerFile, JSON.stringify(answer));
// The game's module may have left a timer running.
process.exit();
