/** The gate, `bun tools/no-throws.ts [paths]`: `ticktape check`, named for the rule that this repository adds to it. */
import { runCommandLine } from "./cli/run.ts";

await runCommandLine(["check", ...process.argv.slice(2)]);
