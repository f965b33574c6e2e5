/** Projects whose game is a page. */
export const PAGE_FIXTURE = "fixtures/replays/page.replay.json";
export const ON_PAGE = ["--game", "index.html"];

export const pageOf = (body = "<canvas width=100 height=100></canvas>") =>
  `<!doctype html><body>${body}<script src="game.js"></script></body>`;

/** A dot that the right arrow moves, and that chance and the clock shake. */
export const DOT = {
  "index.html": pageOf(),
  "game.js": `const pen = document.querySelector("canvas").getContext("2d");
let x = 0;
addEventListener("keydown", ({ code }) => { if (code === "ArrowRight") x += 5; });
requestAnimationFrame(function draw() {
  pen.fillRect(x, Math.random() * 50 + (Date.now() % 50), 4, 4);
  requestAnimationFrame(draw);
});`,
  "right.ts": `export default ({ tick }) =>
    tick % 20 === 10 ? [{ type: "intent", name: "keydown", payload: { init: { code: "ArrowRight" } } }] : [];`,
};

export function recordPage(project, ticks = 60, policy = "right.ts") {
  return project.run(
    "record",
    ...ON_PAGE,
    "--policy",
    policy,
    "--seed",
    "1",
    "--ticks",
    `${ticks}`,
    "--out",
    PAGE_FIXTURE,
  );
}
