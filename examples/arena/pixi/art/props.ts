/** Everything that is not alive. White things are tinted where they are used. */
import { BLOOD, GOLD, ICE, oval, PAPER, type Pen } from "./pen.ts";

export const PILLAR_RADIUS = 50;

export function drawGold(pen: Pen): void {
  pen.shape(oval(0, 0, 6), "#e39a26", 2);
  pen.shape(oval(-0.5, -0.5, 4.5), GOLD, 0);
  pen.line("M0 -2.5v5", "#fff8d6", 1.6);
}

export function drawHeart(pen: Pen): void {
  pen.shape("M0 9C-17 -2 -6 -14 0 -5C6 -14 17 -2 0 9Z", BLOOD);
  pen.shape(oval(-4.5, -3.5, 2, 1.5), "#ffd3da", 0);
}

export function drawHourglass(pen: Pen): void {
  pen.glow(0, 0, 25, `${ICE}aa`);
  pen.shape("M-8 -11H8Q8 -3 2 0Q8 3 8 11H-8Q-8 3 -2 0Q-8 -3 -8 -11Z", ICE);
  pen.shape("M-5 -6H5L0 0ZM-7 10L0 4L7 10Z", "#3c8fdd", 0);
  pen.line("M-9 -12H9M-9 12H9", GOLD, 3);
}

export function drawBolt(pen: Pen): void {
  pen.shape("M-17 0L3 -4.5A4.5 4.5 0 0 1 3 4.5Z", "#ffffff66", 0);
  pen.shape("M-8 0L3 -2.6A2.6 2.6 0 0 1 3 2.6Z", "#ffffff", 0);
}

export function drawHex(pen: Pen): void {
  pen.glow(0, 0, 11, "#ff3d9aff");
  pen.shape(oval(0, 0, 5), "#ff3d9a", 1.5);
  pen.shape(oval(0, 0, 2.8), "#ffffff", 0);
}

export function drawPillar(pen: Pen): void {
  pen.shape(oval(4, 7, PILLAR_RADIUS + 2), "#00000055", 0);
  pen.shape(oval(0, 0, PILLAR_RADIUS), "#77778c", 4);
  for (let flute = 0; flute < 20; flute++) {
    pen.context.rotate(Math.PI / 10);
    pen.line("M36 0H47", "#55556b", 3);
  }
  pen.shape(oval(0, -6, 40), "#cfcfdc", 2);
  pen.line(oval(0, -6, 30), "#a0a0b5", 3);
  pen.shape("M0 -28L6 -12L22 -6L6 0L0 16L-6 0L-22 -6L-6 -12Z", "#a0a0b5", 0);
}

/** A flash that opens into a ring of smoke, as `progress` goes from 0 to 1. */
export function drawBlast(pen: Pen, progress: number): void {
  const reach = 10 + 17 * progress;
  if (progress < 0.6) pen.glow(0, 0, 31, "#ffb238cc");
  if (progress < 0.3) pen.shape(oval(0, 0, reach + 3), "#ffffff", 0);
  const color = progress < 0.6 ? GOLD : `${PAPER}66`;
  for (let puff = 0; puff < 9; puff++) {
    pen.context.rotate((2 * Math.PI) / 9);
    pen.shape(oval(reach - 3 * (puff % 2), 0, 7 - 5 * progress), color, 0);
  }
}
