/** Runs in Bun, for the plugin: prints the rules of the project in the working folder, as JSON. */
import { messageOf } from "../../src/values/internal.ts";
import { readRules } from "../build/rules.ts";

console.log(JSON.stringify(await readRules().catch((error) => ({ problem: messageOf(error) }))));
