/** Turns a folder of fixtures into test cases, each with the verdict of `verify`. No fixture at all is a failure. */

import type { Game } from "../../src/core/index.ts";
import { expectGame } from "../../src/core/internal.ts";
import { attempt, expectFunction, fail, raise, refuseName, show } from "../../src/values/internal.ts";
import { findReplays } from "../host/files/find-replays.ts";
import { readFixture } from "../host/files/replay-or-save.ts";
import { ID_PREFIX } from "../host/page-runs/page-game.ts";
import { refusal } from "../host/terminal/refusal.ts";
import { plain, shownPath } from "../host/terminal/words.ts";
import { type Reported, verifyLines } from "../host/verify/report.ts";
import { verifyAs } from "../host/verify/verify-file.ts";
import { verifySave } from "../host/verify/verify-save.ts";
import type { FoundExport } from "./export-task.ts";
import { outermostFile } from "./outermost-file.ts";
import { pathOf } from "./path-of.ts";
import { exportOf, flagsFor, verifyByCommand, verifyPage } from "./verify-command.ts";

/** `verify` tells a hang from a long run, which a runner's own limit of a few seconds cannot. */
const CASE_TIMEOUT_MS = 3_600_000;

/** `test` is the runner's own. Each replay and save under `folder` runs on the game whose id it names, or on its page. */
export function testFixtures(
  test: (name: string, body: () => void, timeoutMs: number) => unknown,
  games: Game | readonly Game[],
  folder: string | URL,
): void {
  expectFunction(test, "the first argument of testFixtures, the runner's test,");
  const byId = new Map<string, Game>();
  for (const game of new Set([games].flat().map(expectGame))) {
    if (byId.has(game.id)) fail("bad-call", `testFixtures was given two games with the id ${show(game.id)}`);
    byId.set(game.id, game);
  }
  const verify = fixtureVerifier(byId, outermostFile(new Error()));
  const path = pathOf(folder, "the folder of testFixtures");
  const found = attempt(() => findReplays([], path));
  // A failing case, not a throw, so that the other tests of the file still run.
  if (!found.ok) test(`${plain(shownPath(path))} holds replays`, () => raise(found.error), CASE_TIMEOUT_MS);
  for (const file of found.ok ? found.value : []) {
    function check(): void {
      const verified = attempt(() => verify(file));
      const { result, flags } = verified.ok ? verified.value : { result: refusal(file, verified.error), flags: [] };
      if (!result.ok) throw new Error(verifyLines(result, flags).join("\n"));
    }
    test(plain(file), check, CASE_TIMEOUT_MS);
  }
}

/** A game that the command cannot import has no verdict of its own there, and runs in this process. */
function fixtureVerifier(
  games: ReadonlyMap<string, Game>,
  testFile: string | undefined,
): (file: string) => { result: Reported; flags?: readonly string[] } {
  const exports = new Map<Game, FoundExport>();
  function find(game: Game): FoundExport {
    const found = exportOf(game, testFile);
    exports.set(game, found);
    if ("whyNot" in found) {
      const risk = "share this process, where one may pass on state that another left in a module";
      console.warn(plain(`testFixtures: the fixtures of ${show(game.id)} ${risk}: ${found.whyNot}`));
    }
    return found;
  }
  return (file) => {
    const { replay, save } = readFixture(file);
    const { id } = (replay ?? save).game;
    if (!games.has(id) && id.startsWith(ID_PREFIX)) return verifyPage(file, id.slice(ID_PREFIX.length));
    const game = games.get(id) ?? refuseName("game", id, games.keys());
    const found = exports.get(game) ?? find(game);
    if ("module" in found) return { result: verifyByCommand(file, found), flags: flagsFor(found) };
    return { result: replay ? verifyAs(file, game, replay) : verifySave(file, game, save) };
  };
}
