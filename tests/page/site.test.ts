import { afterAll, expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { launchBrowser } from "../../tools/host/engines/browser.ts";
import { findBrowser } from "../../tools/host/engines/find-browser.ts";
import { pageFilesOf } from "../../tools/host/page-runs/load-page.ts";
import { openReplayTab } from "../../tools/host/page-runs/replay-tab.ts";
import { openSite } from "../../tools/host/page-runs/site.ts";
import { testIn } from "../support/browsers.ts";
import { ROOT, useProjects } from "../support/project.ts";

const makeProject = useProjects();
const BROWSER = "chromium";
const SETTING = { width: 200, height: 200, pixelRatio: 1, address: "", storage: {}, answers: {} };
const OBSERVE = { "observe.js": "export default () => globalThis.seen;" };
const moduleTag = (src) => `<!doctype html>\n<script type="module" src="${src}"></script>`;

let launched = null;
afterAll(async () => (await launched)?.close());

/** The result of the third tick, or of the one that failed. */
async function play(project, page = "index.html") {
  const observe = project.has("observe.js") ? project.path("observe.js") : undefined;
  const files = { page: project.path(page), root: project.dir, observe };
  launched ??= launchBrowser(BROWSER, findBrowser(BROWSER), { isSealed: true });
  const [{ browser }, site] = await Promise.all([launched, openSite(files)]);
  const tab = openReplayTab(browser, site, { files, seed: 1, setting: SETTING, paints: false }, {});
  try {
    let result = await tab.opened;
    for (let tick = 0; tick < 3 && !result.error; tick++) result = await tab.tick({ inputs: [] });
    return result;
  } finally {
    await Promise.all([tab.close(), site.close()]);
  }
}

async function get(site, path) {
  const response = await site.respond(new Request(`http://127.0.0.1${path}`), "/ours.js");
  return response.ok ? response.text() : response.status;
}

const PACKAGES = {
  "node_modules/old/package.json": '{ "main": "index.js" }',
  "node_modules/old/index.js": "(function (api) { let n = 0; api.next = () => ++n; })(module.exports);",
  "node_modules/new/package.json": '{ "type": "module", "exports": "./index.js" }',
  "node_modules/new/index.js": 'import { next } from "old"; export const twice = () => 2 * next();',
};

testIn(BROWSER)("a built page runs with its base, its policy, its byte-order marks and its import()", async () => {
  const project = makeProject({
    ...OBSERVE,
    ".output/index.html": `\uFEFF<!doctype html><base href="/my-game/">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'">
<script src="js/main.js" integrity="sha256-${"A".repeat(43)}="></script>
<script>import("/my-game/js/late.js").then(({ word }) => seen.push(word))</script>`,
    ".output/js/main.js": `\uFEFFvar seen = [document.compatMode, "import('é')"]
const hold = globalThis.__ticktapeImport ?? ((load) => load())
globalThis.__ticktapeImport = (load) => (seen.push("held"), hold(load))
void async function () { import(await "./late.js") }()`,
    ".output/js/late.js": 'export const word = "late";',
  });
  expect(await play(project, ".output/index.html")).toMatchObject({
    observed: ["CSS1Compat", "import('é')", "held", "held", "late"],
  });
});

testIn(BROWSER)("TypeScript and packages run in their order, once each, and observe shares them", async () => {
  const project = makeProject({
    ...PACKAGES,
    "observe.js": 'import { seen } from "./game/state.ts"; export default () => seen;',
    "tsconfig.json": '{ "compilerOptions": { "jsx": "react", "jsxFactory": "h", "paths": { "@/*": ["./game/*"] } } }',
    "state.js": 'import { seen } from "@/state"; seen.push("above");',
    "game/index.html": moduleTag("main.tsx"),
    "game/state.ts": "export const seen: unknown[] = [];",
    "game/level.json": '{ "size": 3 }',
    "game/pass.js": 'export { next as again } from "old";',
    "game/main.tsx": `import "../state.js";
import { seen } from "./state.js";
import { again } from "./pass.js";
import old, { next as step } from "old";
import * as all from "old";
import { twice } from "new";
import level from "./level.json";
const h = (tag: string) => tag;
seen.push(step(), old.next(), all.next(), again(), twice(), level.size, <b />, new URL(import.meta.url).pathname);
import("new").then((late) => seen.push(late.twice()));`,
  });
  expect(await play(project, "game/index.html")).toMatchObject({
    observed: ["above", 1, 2, 3, 4, 10, 3, "b", "/main.tsx", 12],
  });
});

testIn(BROWSER)("an error's stack has the project's own lines, through our maps and the page's", async () => {
  const project = makeProject({
    "src/fail.ts": "type Unused = 1;\n\nexport function fail(): never {\n  throw new Error(`no`);\n}",
    "index.html": moduleTag("main.ts"),
    "main.ts": 'interface Gone {}\nimport { fail } from "./built/fail.js";\n\nsetTimeout(() => {\n  fail();\n});',
  });
  const config = { entrypoints: [project.path("src/fail.ts")], outdir: project.path("built") };
  await Bun.build({ ...config, minify: true, sourcemap: "linked" });
  const { error } = await play(project);
  expect(error.stack.match(/[^ (]+:\d+(?=:\d+)/g)).toEqual([project.path("src/fail.ts:4"), project.path("main.ts:5")]);
  project.write("built/fail.js", "\nexport function fail() { let = = 1; }");
  expect((await play(project)).error.stack).toContain(project.path("built/fail.js:2:"));
});

testIn(BROWSER)("a script that is missing is an error, also one that is added later", async () => {
  const add = 'document.head.append(Object.assign(document.createElement("script"), { src: "gone.js" }))';
  const project = makeProject({ "index.html": moduleTag("gone.js"), "late.html": `<script>${add}</script>` });
  expect((await play(project)).error.message).toContain("has the script gone.js, which is missing");
  expect((await play(project, "late.html")).error.message).toContain("/gone.js is missing");
});

testIn(BROWSER)("an observe that would hide a change is an error, and NaN stays NaN", async () => {
  const observing = (code) => play(makeProject({ "index.html": "", "observe.js": code }));
  expect((await observing("export const observe = () => 1;")).error.message).toContain("as its default export");
  const map = "let n = 0; export default () => ({ bag: n++ < 2 ? [] : new Map() });";
  expect((await observing(map)).error.message).toContain("State.bag is a Map");
  expect((await observing("export default () => Float32Array.of(1, NaN);")).observed).toEqual([1, { $: "NaN" }]);
});

test("a broken import names its cause, and the page follows an edit", async () => {
  const project = makeProject({ "index.html": moduleTag("main.ts"), "main.ts": 'import "absent";' });
  const site = await openSite({ page: project.path("index.html"), root: project.dir });
  expect(await get(site, "/")).toMatch(/main\.ts imports \\"absent\\", which is missing/);
  project.write("main.ts", "\nlet = = 1;");
  expect(await get(site, "/")).toMatch(/cannot be built.*main\.ts:2/);
  project.write("main.ts", "console.log(7);");
  expect(await get(site, "/")).not.toContain("throw");
  expect(await get(site, "/main.ts")).toContain("log(7)");
  project.write("main.ts", "console.log(88);");
  expect(await get(site, "/main.ts")).toContain("log(88)");
});

test("hidden files, and those outside the project, are not served", async () => {
  const project = makeProject({
    "outside.txt": "no",
    ".in/index.html": "",
    ".in/.env": "no",
    ".in/.git/config": "no",
    ".in/.vite/manifest.json": "yes",
  });
  symlinkSync(project.path(".in/.git"), project.path(".in/link"), "junction");
  const site = await openSite({ page: project.path(".in/index.html"), root: project.path(".in") });
  for (const path of ["/.env", "/%2eenv", "/.git/config", "/link/config", "/@up/outside.txt", "/..%2foutside.txt"])
    expect(await get(site, path)).toBe(404);
  expect(await get(site, "/.vite/manifest.json")).toBe("yes");
});

test("a page keeps its id when a config is added, and when another of its name is listed after it", async () => {
  const pages = { "a/index.html": "", "b/index.html": "" };
  const config = 'export default { games: [{ page: "a/index.html" }, { page: "b/index.html" }] };';
  const [bare, listed] = [makeProject(pages), makeProject({ ...pages, "ticktape.config.ts": config })];
  const idOf = async (project, page) => (await pageFilesOf(project.path(page))).id;
  expect(await idOf(bare, "a/index.html")).toBe("page:index.html");
  expect(await idOf(listed, "a/index.html")).toBe("page:index.html");
  expect(await idOf(listed, "b/index.html")).toBe("page:b/index.html");
});

testIn(BROWSER)("Vite serves its page by its own config, with a late package, and without its proxy", async () => {
  const proxied = [];
  using other = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: ({ url }) => new Response(`${proxied.push(url)}`) });
  const project = makeProject({
    ...PACKAGES,
    ...OBSERVE,
    "package.json": '{ "scripts": { "build": "vite build", "dev": "echo & vite --config tools/dev.mjs --open" } }',
    "tools/dev.mjs": `const late = { name: "late", transform: (code) => code.includes("LATE") ? { code: code.replace("LATE", '"old"'), map: null } : undefined };
export default { base: "/game/", define: { LIVES: 3 }, plugins: [late], server: { proxy: { "/api": "${other.url}" } } };`,
    "index.html": moduleTag("/main.ts"),
    "style.css": "html { color: rgb(1, 2, 3) }",
    "main.ts": `import "./style.css";
import { twice } from "new";
interface Gone {}
import.meta.hot.accept(), fetch("/api/score");
globalThis.seen = [LIVES, twice(), getComputedStyle(document.documentElement).color];
import(LATE).then(({ next }) => seen.push(next()));
setTimeout(() => { throw new Error(JSON.stringify(seen)); }, 30);`,
  });
  symlinkSync(join(ROOT, "node_modules/vite"), project.path("node_modules/vite"), "junction");
  const { error } = await play(project);
  expect(error).toMatchObject({
    message: '[3,2,"rgb(1, 2, 3)",2]',
    stack: expect.stringContaining(project.path("main.ts:7:")),
  });
  expect(proxied).toEqual([]);
});
