import { afterAll, expect } from "bun:test";
import { launchBrowser } from "../../tools/host/engines/browser.ts";
import { openReplayTab } from "../../tools/host/page-runs/replay-tab.ts";
import { openSealedContext } from "../../tools/host/page-runs/sealed-context.ts";
import { openSite } from "../../tools/host/page-runs/site.ts";
import { testIn } from "../support/browsers.ts";
import { useProjects } from "../support/project.ts";
import { MACHINE, OUTPUT, pageWith, READS, TIMED } from "./output-pages.ts";
import { ON_PAGE, PAGE_FIXTURE } from "./pages.ts";

const makeProject = useProjects();
const SETTING = { width: 300, height: 200, pixelRatio: 1, address: "", storage: {} };
const EVERYTHING = pageWith({ ...MACHINE, ...TIMED, ...OUTPUT });

const launched = {};
afterAll(() => Promise.all(Object.values(launched).map(async (opened) => (await opened).close())));
async function browserOf(name) {
  launched[name] ??= launchBrowser(name, undefined, { isSealed: true });
  return (await launched[name]).browser;
}

async function play(name, pageFiles, { answers = {}, ticks = 20, paints = false, shownTick } = {}) {
  const { dir: root, path } = makeProject(pageFiles);
  const files = { root, page: path("index.html"), observe: path("observe.js") };
  const site = await openSite(files);
  const tab = openReplayTab(
    await browserOf(name),
    site,
    { files, seed: 1, setting: { ...SETTING, answers }, paints, shownTick },
    {},
  );
  try {
    const results = [await tab.opened];
    while (results.length <= ticks) results.push(await tab.tick({ inputs: [], explain: true }));
    expect(results.flatMap(({ error, uncontrolled }) => [error ?? [], uncontrolled ?? []].flat())).toEqual([]);
    return { results, log: results.at(-1).observed, answers: Object.assign({}, ...results.map((one) => one.answers)) };
  } finally {
    await Promise.all([tab.close(), site.close()]);
  }
}

let first = null;
function recorded() {
  first ??= play("chromium", EVERYTHING, { paints: true });
  return first;
}

testIn("chromium")("animations, observers and sounds end at the tick that their length gives", async () => {
  expect((await recorded()).log).toMatchObject({
    transition: [5, "opacity", 11, "opacity"],
    animation: [4, "animationiteration", 7, "animationend"],
    shadow: [4],
    animate: [6, 12],
    made: [3],
    resized: [1, 5, 3, 9],
    pushed: [0, 7, 7],
    oscillator: [15, 0.25, "running"],
    buffer: [14],
    media: [0, false, 15, true],
    missingMedia: ["NotSupportedError"],
  });
});

testIn("chromium")("a tick is checked by its draws, changes and sounds, with no port and no password", async () => {
  const { results, answers } = await recorded();
  const words = (tick, channel) => results[tick].calls[channel].join("\n").replace(/ \d+:/g, ":");
  for (const call of [
    '"M0 0h8v3z"',
    'createPattern(/a.svg, "repeat")',
    "width =(21)",
    "uniform4f(shift, 0.08",
    "multiDraw",
  ])
    expect(words(8, "draws")).toContain(call);
  expect(words(8, "dom").split("\n")).toEqual([
    'div: holds("in8")',
    'canvas: width =("21")',
    'p#hero: style.transform =("translate(1.14px)")',
    'input: shows("n8")',
  ]);
  expect(words(0, "dom")).toContain('button: holds("Play")');
  expect(words(0, "sounds")).toContain("setValueAtTime(OscillatorNode 1.frequency, 220, 0.1)");
  expect(words(0, "sounds")).toContain("play(/a.wav, 0.76");
  expect(JSON.stringify([results, answers])).not.toMatch(/hunter|127\.0\.0\.1/);
});

testIn("chromium", "firefox")(
  "Firefox, with no paint, repeats each tick of Chromium's and asks nothing new",
  async () => {
    const { results, answers } = await recorded();
    const replay = await play("firefox", EVERYTHING, { answers });
    const checked = ({ digests, observed, calls, needsPaint }, tick) => [tick && calls, observed, digests, needsPaint];
    expect(replay.answers).toEqual({});
    expect(replay.results.map(checked)).toEqual(results.map(checked));
  },
);

testIn("chromium", "firefox")("without our script, the two answer each of those questions differently", async () => {
  const files = pageWith(MACHINE);
  const fetch = ({ url }) =>
    url.endsWith(".js")
      ? new Response(files["game.js"])
      : new Response(new Blob([files["index.html"]], { type: "text/html" }));
  await using server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch });
  const logs = [];
  for (const name of ["chromium", "firefox"]) {
    const sealed = openSealedContext(await browserOf(name), server.url);
    const tab = await (await sealed.context).newPage();
    await tab.goto(server.url.href);
    logs.push(await tab.evaluate("log").finally(sealed.close));
  }
  expect(Object.keys(MACHINE).filter((source) => Bun.deepEquals(logs[0][source], logs[1][source]))).toEqual([]);
});

testIn("chromium")("an old answer is given after an edit, unless the edit moves what is measured", async () => {
  const moving = (speed, more = "") =>
    pageWith({
      zone: OUTPUT.zone,
      echo: OUTPUT.echo,
      left: `const e = add("p", { id: "a" }); e.style.position = "absolute";
        each((n) => { e.style.left = n * ${speed} + "px"; ${more}; say(e.offsetLeft); })`,
    });
  const { answers } = await play("chromium", moving(2), { ticks: 2 });
  const marked = Object.entries(answers).map(([question, answer]) => [question, answer + 0.5]);
  const elsewhere = { ...Object.fromEntries(marked), "time zone": "Asia/Tokyo", locale: "de-DE", "sample rate": 22050 };
  const { log } = await play("chromium", moving(4, "e.offsetLeft; e.offsetTop"), { answers: elsewhere, ticks: 2 });
  expect(log).toEqual({ left: [4.5, 8], echo: [22050], zone: [9, "1.234,5", 300, false] });
});

testIn("chromium")("frames before a picture are skipped, and one that would still show asks for paint", async () => {
  const askedAt = async (options, draws) => {
    const gl = `const gl = add("canvas").getContext("webgl", ${options}); each((n) => { ${draws} gl.clear(16384); })`;
    const { results } = await play("chromium", pageWith({ gl }), { paints: true, shownTick: 9, ticks: 9 });
    return results.findIndex(({ needsPaint }) => needsPaint);
  };
  expect(await askedAt("{}", "")).toBe(-1);
  expect(await askedAt("{}", "if (n < 3)")).toBe(9);
  expect(await askedAt("{ preserveDrawingBuffer: true }", "if (n < 3)")).toBe(-1);
});

testIn("chromium")("a dialog stops no replay, which gets the recorded answer or else none", async () => {
  const asks =
    'at(1, () => (alert("over"), say(confirm("again?"), confirm("sure?"), prompt("name?"), prompt("age?"))))';
  const answers = { "confirm 2": true, "prompt 1": "x" };
  const { log, results } = await play("chromium", pageWith({ asks }), { answers, ticks: 1 });
  expect(log.asks).toEqual([false, true, "x", null]);
  expect(results[1].calls.dom[0]).toMatch(/alert.*over/);
});

testIn("chromium")("a browser that lacks the recording's kind of context is refused", async () => {
  // A canvas that was set up before it became the page's gives no other kind, just as a browser with no driver gives none.
  const gl = `const c = add("canvas"); c.dataset.ticktape = ""; c.getContext("2d"); delete c.dataset.ticktape; c.getContext("webgl")`;
  const refusal = await play("chromium", pageWith({ gl }), { answers: { "context webgl": true } }).catch(String);
  expect(refusal).toContain('recorded with a "webgl" context, and this browser gives none');
});

testIn("chromium")("a page that reads skipped pixels is played again with paint, and the read is named", () => {
  const project = makeProject({
    ...pageWith(READS),
    "observe.js": `export default () => { if (log.reads && log.reads[0] !== 8) throw new Error("read " + log.reads); return log; };`,
    "ticktape.config.ts": `export default { games: [{ page: "index.html", observe: "observe.js" }] };`,
    "idle.ts": "export default () => [];",
  });
  const { code, out, err } = project.run(
    "record",
    ...ON_PAGE,
    "--policy",
    "idle.ts",
    "--seed",
    "1",
    "--ticks",
    "9",
    "--out",
    PAGE_FIXTURE,
  );
  expect({ code, text: out + err }).toEqual({
    code: 0,
    text: expect.stringContaining("pixels read back by getImageData"),
  });
});
