/** Small pages that load, store and reach out. Each writes what happens to it in `log`. */

const LOG = `<script>const log = []; const say = (word) => () => void log.push(word);</script>`;

export const logging = (body, files = {}) => ({
  "index.html": `<!doctype html><link rel="icon" href="data:,">${LOG}<body>${body}</body>`,
  "observe.js": "export default () => log;",
  ...files,
});

/** A second of silence. */
export function wave() {
  const bytes = Buffer.alloc(44 + 8000, 128);
  bytes.write("RIFF....WAVEfmt ");
  bytes.write("data", 36);
  for (const [at, word] of [
    [4, 8036],
    [16, 16],
    [20, 0x10001],
    [24, 8000],
    [28, 8000],
    [32, 0x80001],
    [40, 8000],
  ])
    bytes.writeUInt32LE(word, at);
  return bytes;
}

/** Each calls `done` when its load has ended. A file's name says that the server holds it back. */
export const SOURCES = {
  fetch: `fetch("a.txt").then(done)`,
  body: `new Response("a").text().then(done)`,
  stream: `new Blob(["a"]).stream().getReader().read().then(done)`,
  xhr: `const x = new XMLHttpRequest(); x.open("GET", "a.txt"); x.onload = done; x.send()`,
  image: `Object.assign(new Image(), { onload: done, src: "a.svg" })`,
  missingImage: `const i = new Image(); i.onerror = done; i.setAttribute("src", "none.png")`,
  decode: `Object.assign(new Image(), { src: "a.svg?2" }).decode().then(done)`,
  bitmap: `createImageBitmap(new ImageData(1, 1)).then(done)`,
  blob: `new Blob(["a"]).text().then(done)`,
  reader: `Object.assign(new FileReader(), { onload: done }).readAsText(new Blob(["a"]))`,
  toBlob: `document.createElement("canvas").toBlob(done)`,
  font: `new FontFace("a", "url(a.txt)").load().catch(done)`,
  decodeAudio: `new OfflineAudioContext(1, 1, 8000).decodeAudioData(Uint8Array.fromBase64("${wave().toString("base64")}").buffer, done)`,
  media: `window.kept = Object.assign(new Audio("a.wav"), { oncanplay: done })`,
  clonedMedia: `window.copy = Object.assign(kept.cloneNode(), { oncanplay: done })`,
  wasm: `WebAssembly.instantiate(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0])).then(done)`,
  script: `document.head.append(Object.assign(document.createElement("script"), { src: "empty.js", onload: done }))`,
  link: `document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href: "a.css", onload: done }))`,
  import: `import("./empty.js").then(done)`,
  digest: `crypto.subtle.digest("SHA-256", new Uint8Array(1)).then(done)`,
  caches: `caches.open("a").then(done)`,
  worker: `new Worker("hello.js").onmessage = done`,
  channel: `const c = new MessageChannel(); c.port1.onmessage = done; c.port2.postMessage(0)`,
  postMessage: `onmessage = ({ data }) => data === 0 && done(); postMessage(0)`,
  nullOptions: `addEventListener("message", ({ data }) => data === 1 && done()); postMessage(1, null)`,
  postTask: `scheduler.postTask(done)`,
  hashchange: `onhashchange = done; location.hash = "a"`,
  dialog: `const d = document.body.appendChild(document.createElement("dialog")); d.onclose = done; d.show(); d.close()`,
  details: `Object.assign(document.body.appendChild(document.createElement("details")), { ontoggle: done, open: true })`,
};

const FILES = {
  "slow.txt": "slow",
  "a.txt": "hello",
  "a.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="3" height="2"/>`,
  "a.css": "b { color: red }",
  "a.wav": wave(),
  "empty.js": "",
  "hello.js": "postMessage(0)",
};

export const RACE = logging(`<script src="game.js"></script>`, {
  ...FILES,
  "game.js": `fetch("slow.txt").then(say("slow"));
${Object.entries(SOURCES)
  // An observer finds added tags, in a microtask.
  .map(([name, code]) => `{ const done = say("${name}"); ${code}; } await 0;`)
  .join("\n")}`.replace(/^[\s\S]*$/, (code) => `(async () => { ${code} })();`),
});

export const DETAILS = logging(
  `<script async src="slow-async.js"></script><script async src="async.js"></script>
<img src="a.svg?slow" onload="log.push('first tag')"><img src="a.svg" loading="lazy" onload="log.push('second tag')">
<script type="module" src="game.js"></script>`,
  {
    ...FILES,
    "slow-async.js": `log.push("first async")`,
    "async.js": `log.push("second async")`,
    "awaits.js": `export default await (await fetch("a.txt")).text() + (await import("./inner.js")).default;`,
    "inner.js": `export default "!";`,
    "sleeps.js": `await new Promise((wake) => setTimeout(wake, 30)); export default "woke";`,
    "sub/worker.js": `const texts = [];
onmessage = async ({ data }) => {
  texts.push(await (await fetch(data)).text());
  if (texts.length === 2) postMessage([...texts, Math.random()]);
};`,
    "game.js": `const note = (name, value) => log.push({ [name]: value });
const image = Object.assign(new Image(), { src: "a.svg" });
fetch("slow.txt").then(() => note("before", [image.complete, late.complete, late.width]));
const late = Object.assign(new Image(), { src: "a.svg?late" });
await new Promise((loaded) => addEventListener("load", loaded));
note("after", [late.complete, late.width]);

const xhr = new XMLHttpRequest(), events = [];
for (const type of ["readystatechange", "loadstart", "progress", "load", "abort", "loadend"])
  xhr.addEventListener(type, ({ loaded }) => events.push(type + xhr.readyState + (loaded ? ":" + loaded : "")));
xhr.open("GET", "a.txt"); xhr.send(); xhr.abort();
xhr.open("GET", "a.txt"); xhr.send();
await new Promise((ended) => xhr.onloadend = ended);
note("xhr", events.join(" ") + " " + xhr.responseText);

// As a loader that reports progress does.
const reader = (await fetch("a.txt")).body.getReader();
const passed = new ReadableStream({ async pull(out) { const { done, value } = await reader.read(); done ? out.close() : out.enqueue(value); } });
note("stream", await new Response(passed).text());
const stop = new AbortController(), stopped = fetch("a.txt", stop).catch(({ name }) => name);
stop.abort();
note("abort", await stopped);
note("import", (await Promise.all([import("./awaits.js"), import("./awaits.js")])).map((module) => module.default));

localStorage.level = 2;
document.cookie = "a=1; path=/"; document.cookie = "b=2"; document.cookie = "a=; max-age=0";
await (await caches.open("mine")).put("kept", new Response("cached"));
note("storage", [{ ...localStorage }, localStorage.length, sessionStorage.getItem("best"), document.cookie, await caches.keys(), await (await caches.match("kept")).text()]);
note("sort", String([3, undefined, , 1, 2].sort((a, b) => a - b)) + Float32Array.of(2, 1).toSorted((a, b) => a - b));
note("shuffle", [..."abcdefghijkl"].sort(() => Math.random() - 0.5).join(""));
const worker = new Worker("sub/worker.js", { type: "module" });
worker.postMessage("../slow.txt");
worker.postMessage("../a.txt");
note("worker", (await new Promise((heard) => worker.onmessage = heard)).data);
note("time", performance.now());
note("sleeps", (await import("./sleeps.js")).default);`,
  },
);

/** Its worker is a blob whose address is revoked at once. */
export const WORKER = logging(`<script>
const url = URL.createObjectURL(new Blob(["postMessage(1); postMessage(2)"]));
new Worker(url).onmessage = ({ data }) => log.push([data, Math.round(performance.now())]);
URL.revokeObjectURL(url);
</script>`);

/** One way out to a line. `host` is the test's own server. */
export const waysOut = (host, udpPort) => [
  ["WebSocket", `new WebSocket("ws://${host}")`],
  [`a request to ${host}`, `fetch("http://${host}/fetch").catch(() => {})`],
  ["EventSource", `new EventSource("http://${host}/events")`],
  ["a POST request", `fetch("a", { method: "POST" })`],
  [
    "WebRTC",
    `const peer = window.peer = new RTCPeerConnection({ iceServers: [{ urls: "stun:127.0.0.1:${udpPort}" }, { urls: "turn:${host}?transport=tcp", username: "a", credential: "b" }] }); peer.createDataChannel("a"); peer.setLocalDescription()`,
  ],
  ["IndexedDB", `indexedDB.open("saves")`],
  ["a service worker (not started)", `navigator.serviceWorker.register("empty.js")`],
  ["another window", `open("http://${host}/popup")`],
  ["a reload (stopped, since a run cannot go past one)", "location.reload()"],
  [`a move to http://${host}/away (stopped)`, `location.href = "http://${host}/away"`],
  [
    "an iframe",
    `document.body.append(Object.assign(document.createElement("iframe"), { src: "http://${host}/frame" }))`,
  ],
];
