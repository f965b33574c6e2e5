#!/usr/bin/env bun
/** The `ticktape` command. */
import { runCommandLine } from "./run.ts";

await runCommandLine(process.argv.slice(2));
