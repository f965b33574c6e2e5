/** Verifies a file on the code of a commit. */

import { readFixture } from "../host/files/replay-or-save.ts";
import type { ChosenRevision } from "../host/revisions/chosen-revision.ts";
import type { Runner } from "../host/runner/runner.ts";
import { refusal } from "../host/terminal/refusal.ts";
import type { Reported } from "../host/verify/report.ts";
import { verifyFixture } from "../host/verify/verifier.ts";

/** Nothing that is wrong with the file or its build makes it throw. */
export async function verifyRevision(file: string, revision: ChosenRevision, runner: Runner): Promise<Reported> {
  try {
    const fixture = readFixture(file);
    return await revision.withGameOf(
      fixture.replay ?? fixture.save,
      async (game, copy): Promise<Reported> => {
        const verified = await verifyFixture(runner, game, file, fixture);
        const result = { ...verified, revision: copy.name, packages: copy.packages };
        if (result.status === "refused") return { ...result, error: copy.spelled(result.error) };
        if (!("crash" in result) || !result.crash?.stack) return result;
        return { ...result, crash: { ...result.crash, stack: copy.spelled(result.crash.stack) } };
      },
      (result) => ("error" in result ? result.error : "crash" in result ? result.crash?.message : undefined),
    );
  } catch (error) {
    return refusal(file, error);
  }
}
