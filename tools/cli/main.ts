/** The `ticktape` command, once launch.js has found a Bun that can run it. */
import { runCommandLine } from "./run.ts";

void runCommandLine(process.argv.slice(2));
