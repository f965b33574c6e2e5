/** What git's history says about a replay that fails. The page has only today's code, so this is found before it is built. */
import { attempt } from "../../src/values/internal.ts";
import type { Games } from "../host/project/games.ts";
import { repositoryOf } from "../host/project/git.ts";
import { Runner } from "../host/runner/runner.ts";
import { needsCause } from "../host/verify/cause.ts";
import { findCauses } from "../host/verify/find-causes.ts";
import { verifyFile } from "../host/verify/verifier.ts";
import type { Finding } from "./page/model/viewer.ts";

export async function explain(file: string, root: string, games: Games, game?: string): Promise<Finding> {
  if (!attempt(() => repositoryOf(root)).ok) return {};
  const options = { game, runner: new Runner({ quiet: true }) };
  const result = await verifyFile(options.runner, file, games);
  if (!("recorded" in result) || !needsCause(result)) return {};
  const [{ cause, playsTheSame = false, cannotTell, fields, newKinds = [], changes = [] }] = await findCauses(
    [result],
    root,
    games,
    options,
  );
  // The page may be exported, and then holds no path of the source and no commit's subject.
  const shown = cause && { ...cause, at: undefined, expectedAt: undefined, commit: undefined };
  return { cause: shown, verdict: fields && { playsTheSame, cannotTell, fields, newKinds, changes } };
}
