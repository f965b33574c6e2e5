/** The text of the script that goes into a page. */
import { fileURLToPath } from "node:url";
import type { PageStart } from "../../../src/pixi/page/protocol.ts";
import { cached } from "../../../src/values/internal.ts";

const MAIN = fileURLToPath(new URL("../../../src/pixi/page/main.ts", import.meta.url));

const bundles = new Map<string, Promise<string>>();

/** Another `entry` imports the usual one, and adds to it. */
export async function pageScript(start: PageStart, entry = MAIN): Promise<Response> {
  const bundle = cached(bundles, entry, async () => {
    const { outputs } = await Bun.build({ entrypoints: [entry], format: "iife", ignoreDCEAnnotations: true });
    return outputs[0].text();
  });
  // A key such as "__proto__" means something else in a literal.
  const text = `{const TICKTAPE_START = JSON.parse(${JSON.stringify(JSON.stringify(start))});\n${await bundle}}`;
  return new Response(text, { headers: { "Content-Type": "text/javascript; charset=utf-8" } });
}
