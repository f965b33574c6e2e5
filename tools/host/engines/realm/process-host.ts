/** Runs in Bun or Node, beside the bundle. */
import { beatsToParent, serveJobs } from "../../runner/serve.ts";
import { runBundle } from "./run-bundle.ts";

serveJobs((job) => runBundle(new URL("game.mjs", import.meta.url).href, job, beatsToParent()));
