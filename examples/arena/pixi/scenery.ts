/** The level underfoot, and the dial that counts down a time-stop on it. Both are read from state. */
import { Container, Graphics, Mesh, PlaneGeometry, Sprite, Texture } from "pixi.js";
import type { RenderContext } from "ticktape/pixi";
import { HEIGHT, Pillar, PlayerClock, Position, TimeStop, WIDTH } from "../state.ts";
import { TIME_STOP_TICKS } from "../systems/time-stop.ts";
import type { Atlas } from "./art/atlas.ts";
import { bakeFloor, type Theme, themeOf, WALL } from "./art/floors.ts";
import { ICE } from "./art/pen.ts";
import { PILLAR_RADIUS } from "./art/props.ts";

export function createScenery({ stage, sim, follow }: RenderContext, atlas: Atlas): () => void {
  // Outside a batch it gets a shader for one texture, which matters to software WebGL when it fills the view.
  const geometry = new PlaneGeometry({
    width: WIDTH + 2 * WALL,
    height: HEIGHT + 2 * WALL,
    verticesX: 2,
    verticesY: 2,
  });
  geometry.batchMode = "no-batch";
  const floor = stage.addChild(new Mesh({ geometry, texture: Texture.EMPTY, x: -WALL, y: -WALL }));
  const floors = new Map<Theme, Texture>();
  floor.once("destroyed", () => {
    // Pixi warns if a texture is destroyed while its mesh shader still holds it.
    for (const texture of floors.values()) texture.source.unload();
    geometry.destroy();
  });

  const dial = stage.addChild(new Container({ x: WIDTH / 2, y: HEIGHT / 2, alpha: 0.3 }));
  const face = dial.addChild(new Graphics());
  for (let minute = 0; minute < 60; minute++) {
    const [x, y] = [Math.cos((minute * Math.PI) / 30), Math.sin((minute * Math.PI) / 30)];
    const from = minute % 5 ? 258 : 232;
    face.moveTo(x * from, y * from).lineTo(x * 270, y * 270);
  }
  face.circle(0, 0, 282).stroke({ color: ICE, width: 4 });
  const hand = dial.addChild(new Graphics().poly([0, -225, 9, 0, 0, 30, -9, 0]).fill(ICE));

  const pillars = follow([Position, Pillar], {
    create: () => new Sprite(atlas.pillar),
    at: (position) => position,
    update: (sprite, _, { radius }) => sprite.scale.set(radius / PILLAR_RADIUS),
  });

  return () => {
    const theme = themeOf(sim.level);
    const texture = floors.get(theme) ?? bakeFloor(theme);
    floors.set(theme, texture);
    floor.texture = texture;
    pillars.tint = theme.stone;
    dial.visible = sim.time.scale === 0;
    floor.tint = dial.visible ? 0x5a8cff : 0xffffff;
    const left = sim.world.resource(TimeStop).endsAt - sim.time.of(PlayerClock).now;
    hand.rotation = (-2 * Math.PI * left) / TIME_STOP_TICKS;
  };
}
