/** The browsers that docs/install.md names have all that our code uses in a page, by MDN's data. */
import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import manifest from "../../package.json";
import { ROOT, useProjects } from "../support/project.ts";
import { tooNewIn, tooNewStylesIn } from "./too-new.ts";

const project = useProjects();
const [, chrome, firefox, safari] = /Chrome (\d+), Firefox (\d+) and Safari (\d+(?:\.\d+)?)/.exec(
  readFileSync(join(ROOT, "docs/install.md"), "utf8"),
);
const FLOOR = { chrome, firefox, safari, safari_ios: safari };
/** What `audit --engines` runs in a browser. */
const REALM = new Bun.Glob("tools/host/engines/realm/*.ts").scanSync(ROOT);
/** A page works as well in a browser that ignores these. */
const ORNAMENTS = /^(scrollbar-(width|color)|overflow-anchor|user-select|cursor|accent-color)$/;

test("the library and the tools' pages use nothing newer than the floor", async () => {
  const library = Object.values(manifest.exports).filter(({ bun }) => bun?.startsWith("./src/"));
  const pages = new Bun.Glob("tools/**/page/**/*.ts").scanSync(ROOT);
  const entrypoints = [...library.map(({ bun }) => bun), ...pages, ...REALM].map((file) => join(ROOT, file));
  const { metafile } = await Bun.build({ entrypoints, packages: "external", splitting: true, metafile: true });
  const files = Object.keys(metafile.inputs).filter((file) => file.endsWith(".ts"));
  expect(files.length).toBeGreaterThan(100);
  expect(tooNewIn(files, FLOOR)).toEqual([]);
});

test("nor do their styles", () => {
  const files = ["tools/**/*.css", "{src,tools}/**/*style*.ts"].flatMap((glob) => [
    ...new Bun.Glob(glob).scanSync(ROOT),
  ]);
  expect(files.length).toBeGreaterThan(5);
  const words = files.flatMap((file) => tooNewStylesIn(readFileSync(join(ROOT, file), "utf8"), FLOOR));
  expect(words.filter((word) => !ORNAMENTS.test(word))).toEqual([]);
});

test("styles that are too new are found", () => {
  const styles = "@container (width > 0) { a:has(b) { color: light-dark(red, blue); field-sizing: content; } }";
  expect(tooNewStylesIn(styles, { safari: "15" })).toEqual(["field-sizing", "has", "container", "light-dark"]);
});

test("what is too new is found, and a name of our own is not", () => {
  const { path } = project({
    "a.ts": `
      export const sorted = [2, 1].toSorted();
      export const { canParse } = URL;
      export const copy = structuredClone(Object.groupBy([1], String));
      export const both = new Set([1]).union(new Set([2]));
      export const mapped = new Set([1]).values().map(String);
      export const shown = document.body.checkVisibility();
      export const own = { toSorted() {}, union: [1].map(String) }.toSorted();
      export const behind = /(?<=a)b/;
      { using held = null; }`,
  });
  expect(tooNewIn([path("a.ts")], { safari: "15" }).map((line) => line.split(" ")[1])).toEqual([
    "Array.toSorted",
    "URL.canParse",
    "structuredClone",
    "Object.groupBy",
    "Set.union",
    "Iterator.map",
    "Element.checkVisibility",
    "lookbehind_assertion",
    "Symbol.dispose",
  ]);
});
