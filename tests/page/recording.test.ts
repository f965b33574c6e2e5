import { afterAll, expect } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { launchBrowser } from "../../tools/host/engines/browser.ts";
import { openReplayTab } from "../../tools/host/page-runs/replay-tab.ts";
import { openSite } from "../../tools/host/page-runs/site.ts";
import { runServer, until } from "../dev/dev-project.ts";
import { testIn, wholeChromium } from "../support/browsers.ts";
import { useProjects } from "../support/project.ts";
import { wave } from "./loading-pages.ts";

const makeProject = useProjects();

/** It writes down all that it hears, and `observe` gives that. So a replay that hears anything else is refused. */
const HEARING = `<!doctype html><body style="margin:0;height:3000px">
<canvas id=pad width=200 height=100 style="display:block;background:teal"></canvas>
<form style="height:40px"><input name=who><input name=secret type=password><input type=checkbox><button>Go</button></form>
<a href="#away" style="display:block;height:20px">away</a><button id=lock>Lock</button>
<label for=nick>Nick</label><input id=nick><select><option>p<option>r</select>
<script>
  window.heard = [];
  const [who, secret, box] = document.forms[0].elements;
  const nameOf = (node) => node.id || node.name || node.localName || "page";
  const on = (target, types, say = () => []) => types.split(" ").forEach((type) =>
    target.addEventListener(type, (event) => heard.push([type, nameOf(event.target), ...say(event)].join(" ").trim())));
  on(window, "keydown keypress", (event) => [event.key, event.which, who.value]);
  on(window, "keyup", (event) => [event.key]);
  on(pad, "pointerenter pointerleave pointerdown pointerup click contextmenu gotpointercapture", (event) => [event.offsetX]);
  on(pad, "mousemove", (event) => [event.clientX, event.timeStamp === performance.now()]);
  on(pad, "touchstart touchend", (event) => [event.touches.length, event.changedTouches[0].clientX]);
  on(pad, "wheel", (event) => [event.deltaY]);
  on(document, "input change", ({ target }) => [target === box ? box.checked : target.value]);
  on(document, "focusin submit");
  on(document.querySelector("select"), "keydown", ({ target }) => [target.selectedIndex]);
  on(document, "scroll", () => [scrollY]);
  on(document, "pointerlockchange", () => [document.pointerLockElement?.id]);
  on(window, "resize", () => [innerWidth]);
  on(window, "gamepadconnected", () => [navigator.getGamepads()[0].axes]);
  onkeydown = (event) => !["ArrowUp", "x"].includes(event.key);
  pad.onpointerdown = (event) => pad.setPointerCapture(event.pointerId);
  pad.onwheel = pad.ontouchend = document.forms[0].onsubmit = document.links[0].onclick = () => false;
  lock.onclick = () => pad.requestPointerLock();
</script>`;

const FILES = {
  "ticktape.config.ts": `export default {
    games: [{ page: "index.html", observe: "observe.js" }, { page: "stray.html", observe: "observe.js" }, { page: "crash.html" }, { page: "sound.html" }],
  };`,
  "observe.js": "export default () => ({ heard, address: btoa(location.href) });",
  "index.html": HEARING,
  "stray.html": `<!doctype html><script>window.heard = [];
onkeydown = () => { heard.push(typeof realPads); addEventListener("devicemotion", () => {}); };</script>`,
  "menu.html": `<!doctype html><button id=start>Start</button><p>Text</p><div id=react>A</div><div id=gone hidden onclick="0">B</div>
<a href="other.html" onclick="0">Leave</a><script>
react.__reactProps$1 = { onClick() {} };
addEventListener("keydown", (event) => event.code === "KeyP" || event.keyCode === 82);</script>`,
  "a.wav": wave(),
  "sound.html": `<!doctype html><script>
const [context, tune, samples] = [new AudioContext(), new Audio("a.wav"), new Float32Array(32)];
const [note, meter] = [context.createOscillator(), context.createAnalyser()];
note.connect(meter).connect(context.destination);
const [ends, blips] = [[], [context.createOscillator(), new OscillatorNode(context)]];
for (const blip of blips) blip.connect(context.destination), blip.onended = (event) => ends.push(event.isTrusted);
onkeydown = () => {
  note.start(context.currentTime + 0.05); tune.play();
  for (const blip of blips) blip.start(), blip.stop(context.currentTime + 0.02);
};
window.isHeard = () => (meter.getFloatTimeDomainData(samples), samples.some(Boolean) && tune.played.length > 0);</script>`,
  "crash.html": `<!doctype html><h1>Hello</h1><script>onkeydown = () => null.boom;
addEventListener("devicemotion", () => {});</script>`,
};

let opened: Promise<unknown> | undefined;

/** One server and one browser for the whole file. */
function open() {
  opened ??= (async () => {
    const project = makeProject(FILES);
    return {
      project,
      server: await runServer(project, "dev"),
      launched: await launchBrowser("chromium", wholeChromium()),
    };
  })();
  return opened;
}

async function play(name) {
  const { project, server, launched } = await open();
  const tab = await launched.browser.newPage();
  await tab.evaluateOnNewDocument("Navigator.prototype.getGamepads = () => window.realPads ?? []");
  await tab.goto(server.games.find(({ module }) => module.endsWith(name)).url);
  const notice = (topic) =>
    tab.evaluate(
      `document.querySelector("[data-ticktape]")?.shadowRoot.querySelector("#notice-${topic}:not(.busy)")?.innerText`,
    );
  return {
    project,
    tab,
    notice: (topic) => until(() => notice(topic)),
    /** What the page hears of an act, by when it has heard `last`. */
    async hears(act, last) {
      const from = await tab.evaluate("heard.length");
      await act();
      return until(async () => {
        const heard = await tab.evaluate(`heard.slice(${from})`);
        return heard.some((line) => line.startsWith(last)) && heard;
      });
    },
  };
}

afterAll(async () => {
  const { server, launched } = (await opened) ?? {};
  await Promise.all([server?.stop(), launched?.close()]);
});

testIn("chromium")("each kind of input reaches the page once, and F8 saves a run that replays", async () => {
  const { project, tab, hears, notice } = await play("index.html");
  const { keyboard, mouse, touchscreen } = tab;
  const press = (key) => hears(() => keyboard.press(key), "keyup");

  expect(await hears(() => mouse.move(20, 20), "mousemove")).toEqual(["pointerenter pad 20", "mousemove pad 20 true"]);
  await hears(() => mouse.down(), "pointerdown");
  expect(await hears(() => mouse.move(300, 20), "mousemove")).toEqual([
    "gotpointercapture pad 300",
    "mousemove pad 300 true",
  ]);
  expect(await hears(() => mouse.up(), "click")).toEqual(["pointerup pad 300", "click pad 300"]);
  await mouse.move(20, 20);
  await hears(() => mouse.wheel({ deltaY: 50 }), "wheel pad 50");
  const tapped = await hears(() => touchscreen.tap(30, 30), "touchend");
  expect(tapped.filter((line) => line.startsWith("touch"))).toEqual(["touchstart pad 1 30", "touchend pad 0 30"]);

  await hears(() => tab.click("[name=who]"), "focusin who");
  expect(await press("a")).toEqual(["keydown who a 65", "keypress who a 97", "input who a", "keyup who a"]);
  expect(await press("x")).toEqual(["keydown who x 88 a", "keyup who x"]);
  expect(await press("Tab")).toEqual(["keydown who Tab 9 a", "change who a", "focusin secret", "keyup secret Tab"]);
  expect(await hears(() => keyboard.type("qz7"), "input")).toEqual(["input secret password"]);
  await keyboard.down("j");
  expect(await press("Enter")).toContain("submit form");
  expect(await hears(() => tab.click("[type=checkbox]"), "change input")).toContain("change input true");
  await keyboard.up("j");
  await hears(() => tab.click("label"), "focusin nick");
  await press("Tab");
  expect(await press("ArrowDown")).toEqual(
    expect.arrayContaining(["keydown select 0", "input select r", "change select r"]),
  );
  await tab.click("a");

  await hears(() => keyboard.press("ArrowDown"), "scroll page 40");
  await press("ArrowUp");
  await hears(() => tab.setViewport({ width: 700, height: 500 }), "resize page 700");
  const pad = { id: "Pad", mapping: "standard", axes: [0.501, 0], buttons: [{ value: 1 }] };
  await hears(() => tab.evaluate(`realPads = [${JSON.stringify(pad)}]`), "gamepadconnected page 0.5,0");
  await hears(() => tab.click("#lock"), "pointerlockchange page pad");
  expect(await tab.evaluate("[scrollY, location.hash, new FormData(document.forms[0]).get('who')]")).toEqual([
    40,
    "",
    "a",
  ]);

  await keyboard.press("F8");
  expect(await notice("fixture")).toMatch(/^Saved fixtures.replays.page-index-html-run-seed-\d+\.replay\.json.*ticks/s);
  expect(await tab.evaluate("heard.filter((line) => line.includes('F8'))")).toEqual([]);
  await tab.close();
  const [file] = readdirSync(project.path("fixtures/replays"));
  const text = readFileSync(project.path(`fixtures/replays/${file}`), "utf8");
  expect(text).toContain("KeyA");
  expect(text).not.toMatch(/Key[QZJ]|Digit7|qz7|secret j|input j/);
});

testIn("chromium")(
  "a run that strays is refused with its tick and field, and names what is not controlled",
  async () => {
    const { tab, hears, notice } = await play("stray.html");
    await tab.evaluate("realPads = []");
    await hears(() => tab.keyboard.press("a"), "");
    await tab.keyboard.press("F8");
    const text = await notice("fixture");
    await tab.close();
    expect(text).toMatch(/The run was not saved.*tick \d+.*State\.heard.*devicemotion.*stray\.html:2/s);
  },
);

testIn("chromium")("an idle run is saved with a warning, and one up to an uncaught error as a crash", async () => {
  const { tab, notice } = await play("crash.html");
  await until(() => tab.evaluate("performance.now() > 50"));
  await tab.keyboard.press("F8");
  expect(await notice("fixture")).toMatch(/Saved .*nothing happened.*devicemotion event at tick 0 \(crash\.html:2:/s);
  await tab.keyboard.press("a");
  expect(await notice("crash")).toContain("Press F8");
  await tab.keyboard.press("F8");
  expect(await notice("fixture")).toMatch(/Saved .*crash-seed.*a crash/s);
  expect(await tab.$(">>> [role=img]")).not.toBeNull();
  await tab.close();
});

testIn("chromium")("a person who records hears the page's sounds, which end only by its clock", async () => {
  const { tab } = await play("sound.html");
  await until(() => tab.evaluate("context.currentTime > 0.1"));
  expect(await tab.evaluate("isHeard()")).toBe(false);
  await tab.keyboard.press("a");
  expect(await until(() => tab.evaluate("isHeard()"))).toBe(true);
  await until(() => tab.evaluate("ends.length >= 2"));
  expect(await tab.evaluate("ends")).toEqual([false, false]);
  await tab.close();
});

testIn("chromium")("the choices are the keys and the elements in view that the page listens to", async () => {
  const { project, launched } = await open();
  const files = { page: project.path("menu.html"), root: project.dir };
  const setting = { width: 400, height: 300, pixelRatio: 1, address: "", storage: {}, answers: {} };
  const tab = openReplayTab(launched.browser, await openSite(files), { files, seed: 1, setting, paints: false }, {});
  await tab.opened;
  const inputs = [{ type: "keydown", target: "", init: { code: "KeyP" } }];
  const { choices } = await tab.tick({ inputs, wantsChoices: true });
  await tab.close();
  expect(choices.map((acts) => `${acts.at(-1).type} ${acts[0].init.code ?? acts[0].target}`)).toEqual([
    ...["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "Enter"].map((code) => `keydown ${code}`),
    ...["keyup KeyP", "keydown KeyR", "click start", "click react"],
  ]);
});
