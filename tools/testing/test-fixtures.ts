/** Turns a folder of replays into test cases that fail with the report of `verify`. No replay at all is a failure. */

import type { Game } from "../../src/core/index.ts";
import { attempt, expectFunction, expectGame, fail, raise, refuseName, show } from "../../src/core/internal.ts";
import { findReplays } from "../host/files/find-replays.ts";
import { readFixture } from "../host/files/replay-or-save.ts";
import { refusal } from "../host/terminal/refusal.ts";
import { plain, shownPath } from "../host/terminal/words.ts";
import { verifyLines } from "../verify/report.ts";
import { verifyAs } from "../verify/verify-file.ts";
import { verifySave } from "../verify/verify-save.ts";
import { pathOf } from "./path-of.ts";

/** `test` is the runner's own. Each replay and save under `folder` runs on the game whose id it names. */
export function testFixtures(
  test: (name: string, body: () => void) => unknown,
  games: Game | readonly Game[],
  folder: string | URL,
): void {
  expectFunction(test, "the first argument of testFixtures, the runner's test,");
  const byId = new Map<string, Game>();
  for (const game of new Set([games].flat().map(expectGame))) {
    if (byId.has(game.id)) fail("bad-call", `testFixtures was given two games with the id ${show(game.id)}`);
    byId.set(game.id, game);
  }
  const path = pathOf(folder, "the folder of testFixtures");
  const found = attempt(() => findReplays([], path));
  // A failing case, not a throw, so that the other tests of the file still run.
  if (!found.ok) test(`${plain(shownPath(path))} holds replays`, () => raise(found.error));
  for (const file of found.ok ? found.value : []) {
    test(plain(file), () => {
      const verified = attempt(() => {
        const { replay, save } = readFixture(file);
        const { id } = (replay ?? save).game;
        const game = byId.get(id) ?? refuseName("game", id, byId.keys());
        return replay ? verifyAs(file, game, replay) : verifySave(file, game, save);
      });
      const result = verified.ok ? verified.value : refusal(file, verified.error);
      if (!result.ok) throw new Error(verifyLines(result).join("\n"));
    });
  }
}
