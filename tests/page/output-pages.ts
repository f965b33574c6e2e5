/** Small pages that draw, sound and ask of the machine. Each gives what it learns to `say`. */
import { wave } from "./loading-pages.ts";

const STYLE = `<style>
  .fades { transition: opacity 100ms linear 50ms } .gone { opacity: 0 }
  .spins { animation: spin 50ms 2 } @keyframes spin { to { rotate: 1turn } }
</style>`;

const TOOLS = `const log = {};
const add = (tag, values) => document.body.appendChild(Object.assign(document.createElement(tag), values));
const pen = () => add("canvas", { width: 20, height: 20 }).getContext("2d");
const tick = () => Math.round(performance.now() * 0.06);
const at = (ticks, run) => requestAnimationFrame(() => (ticks > 1 ? at(ticks - 1, run) : run()));
const each = (run) => at(1, () => (run(tick()), each(run)));`;

export function pageWith(sources) {
  const parts = Object.entries(sources).map(
    ([name, code]) => `(async (say) => { ${code} })((...said) => (log.${name} ??= []).push(...said));`,
  );
  return {
    "index.html": `<!doctype html><link rel="icon" href="data:,">${STYLE}<body><script src="game.js"></script></body>`,
    "game.js": [TOOLS, ...parts].join("\n"),
    "observe.js": "export default () => log;",
    "a.wav": wave(),
    "a.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="3" height="3"><rect width="3" height="3"/></svg>`,
  };
}

const PROGRAM = `const program = gl.createProgram();
  for (const [kind, text] of [
    [gl.VERTEX_SHADER, "attribute vec4 b, a; uniform vec4 shift, unused; void main() { gl_Position = a + b + shift; gl_PointSize = 99.0; }"],
    [gl.FRAGMENT_SHADER, "void main() { gl_FragColor = vec4(1, 0, 0, 1); }"],
  ]) {
    const shader = gl.createShader(kind);
    gl.shaderSource(shader, text); gl.compileShader(shader); gl.attachShader(program, shader);
  }
  gl.linkProgram(program); gl.useProgram(program);`;

/** Chromium and Firefox answer each of these differently. */
export const MACHINE = {
  navigator: `say(navigator.userAgent, navigator.vendor, navigator.deviceMemory ?? 0, "userAgentData" in navigator)`,
  screen: `say(screen.width, screen.availHeight, outerHeight, matchMedia("(-moz-device-pixel-ratio > 0)").matches)`,
  codecs: `say(new Audio().canPlayType("audio/ogg"), MediaSource.isTypeSupported("audio/mpeg"), CSS.supports("-moz-appearance", "none"))`,
  crypto: `say(crypto.randomUUID(), ...crypto.getRandomValues(new Uint32Array(2)))`,
  text: `const p = pen(); p.font = "bold 13.3pt 'No Such', serif"; const m = p.measureText("Quay"); say(p.font, m.width, m.actualBoundingBoxRight)`,
  pixels: `const p = pen(); p.arc(5, 5, 4.3, 0, 7); p.fill(); say(p.getImageData(0, 0, 10, 10).data.join(), p.canvas.toDataURL())`,
  rectangle: `const e = add("button", { textContent: "Play" }); say(e.getBoundingClientRect().width, e.offsetHeight, e.getClientRects()[0].height)`,
  style: `const s = getComputedStyle(add("button")); say(s.backgroundColor, s.getPropertyValue("padding-left"))`,
  gl: `const gl = add("canvas").getContext("webgl"); ${PROGRAM}
    say(gl.getParameter(gl.VERSION), [...gl.getParameter(gl.MAX_VIEWPORT_DIMS)], gl.getSupportedExtensions());
    say(gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS), gl.getActiveAttrib(program, 0).name);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 0, 0]), gl.STATIC_DRAW);
    gl.vertexAttribPointer(gl.getAttribLocation(program, "a"), 4, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(gl.getAttribLocation(program, "a"));
    const [shift, many] = [gl.getUniformLocation(program, "shift"), gl.getExtension("WEBGL_multi_draw")];
    each((n) => { gl.uniform4f(shift, n / 99, 0, 0, 0); many?.multiDrawArraysWEBGL(gl.POINTS, [0], 0, [1], 0, 1); })`,
};

/** A browser would tell of each of these by its own clock. */
export const TIMED = {
  transition: `const e = add("p", { className: "fades" }); at(2, () => e.classList.add("gone"));
    for (const type of ["transitionstart", "transitionend"]) e.addEventListener(type, (event) => say(tick(), event.propertyName))`,
  animation: `const e = add("p"); at(1, () => e.classList.add("spins"));
    e.onanimationiteration = e.onanimationend = (event) => say(tick(), event.type)`,
  shadow: `const root = add("div").attachShadow({ mode: "open" }); root.innerHTML = "<p style='transition: 50ms'>";
    at(1, () => (root.firstChild.style.opacity = 0)); root.addEventListener("webkitTransitionEnd", () => say(tick()))`,
  animate: `const a = add("p").animate({ opacity: [0, 1] }, 200); a.playbackRate = 2; a.onfinish = () => say(tick());
    await a.finished; a.reverse()`,
  made: `const a = new Animation(new KeyframeEffect(add("p"), { opacity: [0, 1] }, 50)); a.onfinish = () => say(tick()); a.play()`,
  resized: `const e = add("div"); e.style.height = "5px"; at(3, () => (e.style.height = "9px"));
    new ResizeObserver(([entry]) => say(tick(), entry.contentRect.height)).observe(e)`,
  pushed: `const [a, b] = [add("div"), add("div")]; const gap = () => say(b.offsetTop - a.offsetTop);
    at(2, () => { gap(); a.style.height = "7px"; gap(); }); at(4, gap)`,
  oscillator: `const c = new AudioContext(); const o = c.createOscillator(); o.connect(c.destination); o.frequency.setValueAtTime(220, 0.1);
    o.start(); o.stop(0.25); o.onended = () => say(tick(), c.currentTime, c.state)`,
  buffer: `const c = new AudioContext(); const s = c.createBufferSource(); s.playbackRate.value = 4;
    s.buffer = await c.decodeAudioData(await (await fetch("a.wav")).arrayBuffer()); s.start(0, 0.1); s.onended = () => say(tick())`,
  media: `const a = new Audio("a.wav"); a.currentTime = 0.76; a.onended = () => say(tick(), a.paused); await a.play(); say(tick(), a.paused)`,
  missingMedia: `await new Audio("none.wav").play().catch(({ name }) => say(name))`,
};

export const OUTPUT = {
  canvas: `const [p, off, image] = [pen(), new OffscreenCanvas(4, 4).getContext("2d"), new Image()]; image.src = "a.svg"; await image.decode();
    each((n) => {
      const fade = p.createLinearGradient(0, 0, n, 0); fade.addColorStop(0, "red"); p.fillStyle = fade; p.fill(new Path2D("M0 0h" + n + "v3z"));
      off.fillStyle = off.createPattern(image, "repeat"); off.fillRect(0, 0, n, 1); p.drawImage(off.canvas, 0, 0); p.canvas.width = 20 + (n >> 3);
    })`,
  dom: `const [e, name, secret] = [add("p", { id: "hero" }), add("input"), add("input", { type: "password" })];
    const ours = add("div"); ours.dataset.ticktape = ""; const shadow = add("div").attachShadow({ mode: "closed" });
    each((n) => {
      e.style.transform = "translate(" + n / 7 + "px)"; e.style.background = "url(" + location.origin + "/a.svg) #f00";
      name.value = "n" + n; shadow.textContent = "in" + n; ours.textContent = navigator.appCodeName + location.port;
      secret.value = "hunter" + n; secret.setAttribute("value", secret.value); if (n === 2) secret.type = "text";
    })`,
  echo: `const c = new AudioContext(); c.createConvolver().buffer = c.createBuffer(1, 9, c.sampleRate); say(c.sampleRate);
    if (c.listener.positionX) c.listener.positionX.value = 1; else c.listener.setPosition(1, 0, 0)`,
  zone: `say(new Date().getHours(), (1234.5).toLocaleString(), innerWidth, document.hidden)`,
};

/** It reads a canvas that has been drawn on for too long to be painted, and more of it than a file keeps. */
export const READS = {
  reads: `const p = add("canvas", { width: 600, height: 600 }).getContext("2d");
    each((n) => { p.fillStyle = "rgb(" + n + ", 0, 0)"; p.fillRect(0, 0, 1, 1); if (n === 8) say(p.getImageData(0, 0, 600, 600).data[0]); })`,
};
