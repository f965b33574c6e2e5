/** Verifies a file on the code of a commit. */

import type { ChosenRevision } from "../revisions/chosen-revision.ts";
import type { Runner } from "../runner/runner.ts";
import type { Reported } from "./report.ts";
import { verifyFixture } from "./verifier.ts";

/** Nothing that is wrong with the file or its build makes it throw. */
export function verifyRevision(file: string, revision: ChosenRevision, runner: Runner): Promise<Reported> {
  return revision.reportOn(
    file,
    (game, fixture) => verifyFixture(runner, game, file, fixture),
    (result) => ("error" in result ? result.error : "crash" in result ? result.crash?.message : undefined),
  );
}
