/** Each level's ground and walls, as one picture. Its seed is fixed, so a level looks the same in every run. */
import { Texture } from "pixi.js";
import { createRng, type Rng } from "ticktape";
import { HEIGHT, WIDTH } from "../../state.ts";
import { box, oval, Pen } from "./pen.ts";

export const WALL = 14;

export interface Theme {
  readonly title: string;
  readonly ground: string;
  readonly stone: string;
  readonly light: string;
  pave(pen: Pen, rng: Rng): void;
}

const YARD: Theme = {
  title: "The Yard",
  ground: "#1d3b38",
  stone: "#5f7f72",
  light: "#d6f58a",
  pave(pen, rng) {
    for (let patch = 0; patch < 50; patch++) {
      pen.glow(rng.int(0, WIDTH), rng.int(0, HEIGHT), rng.int(40, 110), rng.pick(["#34684a55", "#10262f55"]));
    }
    for (let tuft = 0; tuft < 420; tuft++) {
      const [x, y] = [rng.int(0, WIDTH), rng.int(0, HEIGHT)];
      pen.line(`M${x} ${y}l-3 -5m3 5v-7m0 7l3 -5`, "#4f8f6255", 1.2);
      if (tuft % 9 === 0) pen.shape(oval(x, y - 8, 1.8), "#a9c9e888", 0);
    }
    for (let along = 0; along < WIDTH; along += 30) {
      const slab = (x: number, y: number): string => oval(x, y, rng.int(10, 14), rng.int(8, 11));
      const across = rng.int(-6, 6);
      if (Math.abs(along - WIDTH / 2) > 130) pen.shape(slab(along, HEIGHT / 2 + across), "#3a5552", 0);
      if (Math.abs(along - HEIGHT / 2) > 130) pen.shape(slab(WIDTH / 2 + across, along), "#3a5552", 0);
    }
    pen.shape(oval(WIDTH / 2, HEIGHT / 2, 120), "#2f4948", 0);
  },
};

const COLONNADE: Theme = {
  title: "The Colonnade",
  ground: "#171d3a",
  stone: "#8590c4",
  light: "#8fc6ff",
  pave(pen, rng) {
    for (let x = 0; x < WIDTH; x += 80) {
      for (let y = 0; y < HEIGHT; y += 80) {
        pen.shape(box(x + 1, y + 1, 78, 78), (x + y) % 160 ? "#232c52" : "#2b3660", 0);
        pen.line(`M${x + rng.int(20, 60)} ${y + 2}l${rng.int(-9, 9)} 22l8 9l${rng.int(-9, 9)} 26`, "#ffffff0c", 1.2);
      }
    }
  },
};

const KEEP: Theme = {
  title: "The Keep",
  ground: "#1b1119",
  stone: "#9a6f6c",
  light: "#ff9448",
  pave(pen, rng) {
    for (let y = 0; y < HEIGHT; y += 32) {
      for (let x = -(y % 64); x < WIDTH; x += 64) {
        pen.shape(box(x + 1, y + 1, 62, 30), rng.pick(["#35232e", "#30202b", "#3a2630"]), 0);
      }
    }
    pen.shape(box(WIDTH / 2 - 60, 0, 120, HEIGHT), "#4f1d2d", 0);
    pen.line(box(WIDTH / 2 - 52, -9, 104, HEIGHT + 18), "#b9834466", 2);
  },
};

export function themeOf(level: string | null): Theme {
  return level === "keep" ? KEEP : level === "colonnade" ? COLONNADE : YARD;
}

export function bakeFloor({ ground, stone, light, pave }: Theme): Texture {
  const pen = new Pen(WIDTH + 2 * WALL, HEIGHT + 2 * WALL, 1.5);
  const [midX, midY] = [WIDTH / 2, HEIGHT / 2];
  pen.context.translate(WALL, WALL);
  pen.shape(box(-WALL, -WALL, WIDTH + 2 * WALL, HEIGHT + 2 * WALL), ground, 0);
  pave(pen, createRng(1));

  const points = Array.from({ length: 8 }, (_, index) => (index * 3 * Math.PI) / 4);
  const star = points.map((angle) => `${midX + 96 * Math.cos(angle)} ${midY + 96 * Math.sin(angle)}`);
  pen.line(`${oval(midX, midY, 110)}${oval(midX, midY, 96)}M${star.join("L")}Z`, `${light}22`, 2);
  pen.glow(midX, midY, 620, "#07051200", "#07051288");

  const walls = box(-WALL / 2, -WALL / 2, WIDTH + WALL, HEIGHT + WALL);
  pen.line(walls, "#07051255", WALL + 14);
  pen.context.lineCap = "butt";
  pen.context.setLineDash([37, 3]);
  pen.line(walls, `${stone}aa`, WALL - 2);
  for (const x of [120, 360, 600, 840]) {
    for (const y of [-WALL / 2, HEIGHT + WALL / 2]) {
      pen.glow(x, y, 130, `${light}33`);
      pen.glow(x, y, 18, `${light}ff`);
      pen.shape(oval(x, y, 3.5), "#ffffff", 0);
    }
  }
  return new Texture({ source: pen.toSource() });
}
