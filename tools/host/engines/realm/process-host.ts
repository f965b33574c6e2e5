/** Runs in Bun or Node. The answer goes to a file, where nothing that the game prints can mix with it. */
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { beat } from "../../processes/heartbeat.ts";
import { answerRequest } from "./protocol.ts";

const [bundle, request, answer] = process.argv.slice(2);
writeFileSync(answer, await answerRequest(pathToFileURL(bundle).href, readFileSync(request, "utf8"), beat));
// A timer that the game left behind would keep the process alive.
process.exit();
