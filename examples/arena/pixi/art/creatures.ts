/** Wizards, and what comes for them at night. Each faces right, and `step` is -1, 0 or 1: where it is in its stride. */
import type { EnemyKind } from "../../state.ts";
import { GOLD, INK, oval, PAPER, type Pen } from "./pen.ts";

export const SEAT_COLORS = ["#54d6ff", "#8df07a"];

export function drawWizard(pen: Pen, step: number, color: string): void {
  pen.shape(oval(-4 + 3 * step, 13, 3.5, 2) + oval(4 - 3 * step, 13, 3.5, 2), "#8a5a3c", 2);
  pen.shape(`M-6 -2H6L${10 - step} 11Q0 14 ${-10 - step} 11Z`, color);
  pen.shape(oval(0, -3, 7, 6), "#ffd9b3", 2);
  pen.shape("M-6 -1Q1 2 7 -1Q6 7 1 10Q-5 6 -6 -1Z", PAPER, 0);
  pen.shape(oval(-1, -3, 1.2, 1.6) + oval(4, -3, 1.2, 1.6), INK, 0);
  pen.shape(`M-13 -6L-7 -10Q-5 -17 ${-7 - 2 * step} -24Q4 -21 7 -10L13 -6Q0 -4 -13 -6Z`, color);
  pen.line("M-6 -10H6", GOLD, 2);
  pen.line(`M${12 + step} 13L14 -9`, "#b07c4f", 2.2);
  pen.glow(14, -11, 11, "#ffe9a8cc");
  pen.shape(oval(14, -11, 3), "#ffffff", 0);
}

interface Creature {
  /** Of its body, and of the sparks that it leaves. */
  readonly color: string;
  /** Half the side of its picture. */
  readonly reach: number;
  draw(pen: Pen, step: number, color: string): void;
}

export const CREATURES: Readonly<Record<EnemyKind, Creature>> = {
  chaser: {
    color: "#f2644b",
    reach: 22,
    draw(pen, step, color) {
      const tip = -4 + 8 * step;
      pen.mirror(() => pen.shape(`M5 -3Q12 ${tip - 7} 19 ${tip}Q14 ${tip + 1} 13 ${tip / 2 + 6}Q9 2 5 5Z`, "#a8324e"));
      pen.shape("M-8 -2L-7 -13L-2 -7H2L7 -13L8 -2Q9 9 0 9Q-9 9 -8 -2Z", color);
      pen.mirror(() => {
        pen.shape("M1.5 0L6.5 -3.5Q6.5 2 1.5 0Z", "#fff3a0", 1);
        pen.shape("M1 4H4L2.5 8Z", PAPER, 0);
      });
    },
  },
  shooter: {
    color: "#b878ff",
    reach: 24,
    draw(pen, step, color) {
      for (const x of [-7, 0, 7]) pen.line(`M${x} 6q${4 * step + 2} 6 ${x / 3 - 3 * step} 12`, "#8450d0", 3.5);
      pen.shape(oval(0, -2, 12), color);
      pen.shape("M-9 -2Q0 -14 10 -2Q0 9 -9 -2Z", PAPER, 1.5);
      pen.shape(oval(2, -2.5, 4.6), "#ff3d9a", 0);
      pen.shape(oval(2.5, -2.5, 1.4, 3.6), INK, 0);
    },
  },
  tank: {
    color: "#b9a58c",
    reach: 34,
    draw(pen, step, color) {
      pen.mirror((side) => pen.shape(`M4 10H14L16 ${22 + 2 * step * side}H3Z`, "#6f6258"));
      pen.shape("M-20 -12L-10 -21H10L20 -12L15 13H-15Z", color);
      pen.shape("M-17 3L0 7L17 3L15 13H-15Z", "#8f7e6c", 0);
      pen.shape("M-20 -12L-10 -21H2L-4 -16L-9 -17L-13 -10Z", "#79a85a", 0);
      pen.mirror((side) => {
        pen.shape(`M19 ${-9 - 3 * step * side}l8 3l3 15l-6 5l-8 -5Z`, "#9c8a76");
        pen.shape("M3 -7L11 -11V-5H3Z", "#ffb238", 2);
      });
      pen.line("M-7 3l4 -2l3 3l4 -3l3 2", "#ff8a2a", 2);
    },
  },
  turret: {
    color: "#ff62b0",
    reach: 32,
    draw(pen, step, color) {
      pen.shape("M-17 16L-12 3H12L17 16Z", "#564a68");
      pen.glow(0, -8, 23, `${color}88`);
      pen.shape(`M0 ${-25 + step}l10 15l-10 14l-10 -14Z`, color);
      pen.shape(`M0 ${-25 + step}v29l-10 -14Z`, "#ffb3da", 0);
      pen.mirror(() => pen.shape("M8 7L17 -7L16 9Z", "#8d80a3", 2));
    },
  },
  boss: {
    color: "#d63a6a",
    reach: 60,
    draw(pen, step, color) {
      const hem = 40 + 3 * step;
      pen.glow(0, 0, 59, `${color}99`);
      pen.shape(`M-30 -18Q-46 8 -40 ${hem}L-24 32L-13 44L0 34L13 44L24 32L40 ${80 - hem}Q46 8 30 -18Z`, color, 4);
      pen.mirror(() => pen.shape("M18 -24Q40 -26 38 -50Q54 -18 22 -10Z", "#cdbf9f"));
      pen.shape(`M-15 ${14 + 2 * step}h30l-4 13h-22Z`, "#cdbf9f");
      pen.shape("M-25 -8Q-25 -32 0 -32Q25 -32 25 -8Q25 6 15 8V16H-15V8Q-25 6 -25 -8Z", PAPER);
      pen.shape("M-19 -25L-22 -45L-10 -36L0 -51L10 -36L22 -45L19 -25Z", GOLD);
      pen.mirror(() => {
        pen.shape("M4 -7L19 -16Q22 2 7 -1ZM0 1L4 7H0Z", INK, 0);
        pen.glow(12, -6, 9, "#ff2d78ff");
        pen.line("M3 11v5M9 11v5", INK, 1.5);
      });
    },
  },
};
