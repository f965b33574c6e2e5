/** The text of the script that goes into a page. */
import { fileURLToPath } from "node:url";
import type { PageStart } from "../../../src/pixi/page/protocol.ts";

let bundle: Promise<string> | undefined;

export async function pageScript(start: PageStart): Promise<Response> {
  const entry = fileURLToPath(new URL("../../../src/pixi/page/main.ts", import.meta.url));
  bundle ??= Bun.build({ entrypoints: [entry], format: "iife", ignoreDCEAnnotations: true }).then(({ outputs }) =>
    outputs[0].text(),
  );
  // A key such as "__proto__" means something else in a literal.
  const text = `{const TICKTAPE_START = JSON.parse(${JSON.stringify(JSON.stringify(start))});\n${await bundle}}`;
  return new Response(text, { headers: { "Content-Type": "text/javascript; charset=utf-8" } });
}
