/** A script for Bun: prints, as JSON, where another process can import the game that a test holds. */
import { NO_GAME, Runner } from "../host/runner/runner.ts";
import exportTask, { type Wanted } from "./export-task.ts";

const wanted: Wanted = JSON.parse(process.argv[2]);
const { value, stop } = await new Runner({ quiet: true }).call(exportTask, NO_GAME, wanted);
// A game that hangs or exits while it loads fails in `verify`, which says so.
console.log(JSON.stringify(stop ? { module: wanted.madeBy, name: "default" } : value));
