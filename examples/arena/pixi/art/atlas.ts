/** Bakes every sprite into one texture, so that a crowd costs one draw call. Each setup has an atlas of its own. */
import { Rectangle, Texture } from "pixi.js";
import { CREATURES, drawWizard, SEAT_COLORS } from "./creatures.ts";
import { BLOOD, box, oval, Pen } from "./pen.ts";
import { drawBlast, drawBolt, drawGold, drawHeart, drawHex, drawHourglass, drawPillar } from "./props.ts";

const WIDTH = 1024;
const HEIGHT = 512;
/** The step in each frame of `WALK`. */
const STRIDE = [0, 1, 0, -1];

export type Atlas = ReturnType<typeof bakeAtlas>;

export interface Figure {
  readonly walk: readonly Texture[];
  /** Its silhouette in white, for the moment of a hit. */
  readonly flash: Texture;
}

export function bakeAtlas() {
  const pen = new Pen(WIDTH, HEIGHT, 2);
  const { context } = pen;
  const source = pen.toSource();
  let [left, top, bottom] = [0, 0, 0];

  function bake(reach: number, draw: (pen: Pen) => void): Texture {
    const side = 2 * reach;
    if (left + side > WIDTH) [left, top] = [0, bottom];
    const frame = new Rectangle(left, top, side, side);
    left += side + 2;
    bottom = Math.max(bottom, top + side + 2);
    context.save();
    context.translate(frame.x + reach, frame.y + reach);
    draw(pen);
    context.restore();
    return new Texture({ source, frame, defaultAnchor: { x: 0.5, y: 0.5 } });
  }

  function figure({ reach, color, draw }: (typeof CREATURES)["boss"]): Figure {
    return {
      walk: STRIDE.map((step) =>
        bake(reach, () => {
          pen.shape(oval(0, reach * 0.66, reach * 0.5, reach * 0.17), "#00000055", 0);
          draw(pen, step, color);
        }),
      ),
      flash: bake(reach, () => {
        draw(pen, 0, color);
        context.globalCompositeOperation = "source-atop";
        pen.shape(box(-reach, -reach, 2 * reach, 2 * reach), "#ffffffdd", 0);
      }),
    };
  }

  // The largest come first, so that the rows are full.
  return {
    source,
    pillar: bake(60, drawPillar),
    halo: bake(60, () => pen.glow(0, 0, 60, "#ffffffff")),
    ring: bake(60, () => pen.line(oval(0, 0, 56), "#ffffff", 5)),
    enemies: {
      boss: figure(CREATURES.boss),
      tank: figure(CREATURES.tank),
      turret: figure(CREATURES.turret),
      shooter: figure(CREATURES.shooter),
      chaser: figure(CREATURES.chaser),
    },
    wizards: SEAT_COLORS.map((color) => figure({ reach: 26, color, draw: drawWizard })),
    blast: [0, 0.25, 0.5, 0.75, 1].map((progress) => bake(32, () => drawBlast(pen, progress))),
    wound: bake(32, () => pen.glow(0, 0, 32, `${BLOOD}00`, `${BLOOD}cc`)),
    pickups: { "time-stop": bake(26, drawHourglass), heart: bake(13, drawHeart), gold: bake(8, drawGold) },
    bolt: bake(18, drawBolt),
    hex: bake(11, drawHex),
    spark: bake(6, () => pen.shape("M0 -6L2 -2L6 0L2 2L0 6L-2 2L-6 0L-2 -2Z", "#ffffff", 0)),
  };
}
