import { expect, test } from "bun:test";
import { ROOT } from "../support/project.ts";

/** The code that a page gets for what it imports as `all`. */
async function bundle(names, entry) {
  const path = `${ROOT}/page.ts`;
  const source = `import ${names} from ${JSON.stringify(Bun.resolveSync(entry, ROOT))}; globalThis.used = all;`;
  const { outputs } = await Bun.build({ entrypoints: [path], files: { [path]: source } });
  return outputs[0].text();
}
// The bundler names each module that it keeps, in a comment.
const [PIXI, ZOD] = [/^\/\/ .*node_modules\/pixi\.js\//m, /^\/\/ .*node_modules\/zod\//m];

test("ticktape/browser has no Pixi, no zod, no overlay and no frame rate", async () => {
  const [browser, overlay] = [
    await bundle("* as all", "ticktape/browser"),
    await bundle("* as all", "ticktape/overlay"),
  ];
  expect([PIXI, ZOD].filter((sign) => sign.test(browser))).toEqual([]);
  for (const sign of [/\.className = "ticktape-overlay"|className: "ticktape-overlay"/, /\bfps\b/i])
    expect([sign.test(overlay), sign.test(browser)]).toEqual([true, false]);
});

test("mount of ticktape/pixi has no zod", async () => {
  const code = await bundle("{ mount as all }", "ticktape/pixi");
  expect(ZOD.test(code)).toBe(false);
  expect(PIXI.test(await bundle("{ defineRenderer as all }", "ticktape/pixi"))).toBe(true);
  expect(ZOD.test(await bundle("{ decodeReplay as all }", "ticktape/replay"))).toBe(true);
});

test("ticktape/browser has no net client, and ticktape/net has no zod, Pixi or relay", async () => {
  const [CLIENT, RELAY] = [/^\/\/ .*src\/net\/client\//m, /^\/\/ .*src\/net\/relay\//m];
  const signsIn = (code) => [CLIENT, RELAY, PIXI, ZOD].filter((sign) => sign.test(code));
  expect(signsIn(await bundle("* as all", "ticktape/browser"))).toEqual([]);
  expect(signsIn(await bundle("* as all", "ticktape/net"))).toEqual([CLIENT]);
  expect(signsIn(await bundle("* as all", "ticktape/relay"))).toContain(RELAY);
});
