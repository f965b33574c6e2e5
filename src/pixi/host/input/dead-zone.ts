/** The dead zone is a circle, so that a stick keeps its direction, and the travel outside it spans 0 to 1. */
import type { Point } from "../../../core/index.ts";

export function outsideDeadZone(x: number, y: number, deadZone: number): Point {
  const length = Math.hypot(x, y);
  if (!(length > deadZone)) return { x: 0, y: 0 };
  const scale = (Math.min(length, 1) - deadZone) / (1 - deadZone) / length;
  return { x: x * scale, y: y * scale };
}
