/** A canvas game that is recorded as a page, verified by the real command: against real time, and where that time goes. */
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { bundledCommand, runBun } from "../command.ts";
import { median } from "../measure.ts";
import { fasterThan, type Row, within } from "../row.ts";

const [SECONDS, TICKS, COPIES] = [60, 3600, 5];

/** Two hundred sprites, fifty arcs and a score, on a canvas that fills the window. */
const GAME = `const pen = document.querySelector("canvas").getContext("2d");
const sprite = new OffscreenCanvas(32, 32);
sprite.getContext("2d").fillRect(4, 4, 24, 24);
const rocks = Array.from({ length: 200 }, () => ({ x: Math.random() * 1280, y: Math.random() * 720, turn: Math.random() * 7 }));
let [speed, score] = [1, 0];
addEventListener("keydown", () => (speed = 1 + (speed % 4)));
requestAnimationFrame(function frame() {
  pen.fillStyle = "#123";
  pen.fillRect(0, 0, 1280, 720);
  pen.fillStyle = "#fc0";
  for (const [index, rock] of rocks.entries()) {
    rock.x = (rock.x + 1280 + speed * Math.cos(rock.turn)) % 1280;
    rock.y = (rock.y + 720 + speed * Math.sin(rock.turn)) % 720;
    pen.save();
    pen.translate(rock.x, rock.y);
    pen.rotate(rock.turn);
    pen.drawImage(sprite, -16, -16);
    pen.restore();
    if (index % 4 > 0) continue;
    pen.beginPath();
    pen.arc(rock.x, rock.y, 6, 0, 7);
    pen.fill();
  }
  pen.fillText("score " + (score += speed), 10, 20);
  requestAnimationFrame(frame);
});`;

export default function* page(): Iterable<Row> {
  const command = bundledCommand();
  const folder = mkdtempSync(join(tmpdir(), "ticktape-bench-"));
  const game = ["--game", join(folder, "index.html")];
  function recorded(name: string, ticks: number): string {
    const file = join(folder, `${name}.replay.json`);
    runBun(command, "record", ...game, "--policy", "random", "--seed", "1", "--ticks", `${ticks}`, "--out", file);
    return file;
  }
  function secondsToVerify(files: string[]): number {
    const startNs = Bun.nanoseconds();
    runBun(command, "verify", ...files, ...game, "--jobs", "1");
    return (Bun.nanoseconds() - startNs) / 1e9;
  }
  try {
    writeFileSync(game[1], `<!doctype html><canvas width="1280" height="720"></canvas><script>${GAME}</script>`);
    const short = Array.from({ length: COPIES }, (_, index) => recorded(`short-${index}`, 1));
    const runs = [[recorded("long", TICKS)], short.slice(0, 1), short];
    // In turns, so that a busy moment slows them all.
    const rounds = [1, 2, 3].map(() => runs.map(secondsToVerify));
    const [minute, one, all] = runs.map((_, index) => median(rounds.map((round) => round[index])));
    const work = "verify a minute of a page, start to exit";
    yield fasterThan({ work, ours: minute, peer: ["real time", SECONDS], unit: "s", target: 5 });
    yield fasterThan({ work: "its ticks alone", ours: minute - one, peer: ["real time", SECONDS], unit: "s" });
    const each = (all - one) / (COPIES - 1);
    yield within({ work: "one more fixture, in a fresh context", ours: each, peer: ["the first", one], unit: "s" });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
