/** The rock, the fog and the marks. Each is a layer of sprites, and a frame touches only those whose cell has changed. */
import { Container, Graphics, Sprite, Texture } from "pixi.js";
import type { GridMark } from "ticktape";
import type { RenderContext } from "ticktape/pixi";
import { ALL_CELLS, CAMP_CELLS, indexOf } from "../cells.ts";
import type colony from "../game.ts";
import { CAMP, Fog, isOre, Orders, Terrain, type Tile } from "../state.ts";
import { addText, CELL, COLORS, MARK } from "./look.ts";

function drawTile(tile: Tile): Graphics {
  const art = new Graphics().rect(0, 0, CELL, CELL).fill(COLORS[isOre(tile) ? "dirt" : tile]);
  if (tile === "floor") return art;
  art
    .rect(0, CELL - 1, CELL, 1)
    .rect(CELL - 1, 0, 1, CELL - 1)
    .fill({ color: "black", alpha: 0.18 });
  if (isOre(tile)) art.circle(5, 5, 3).circle(11, 8, 2.5).circle(6, 12, 2).fill(COLORS[tile]);
  if (tile === "granite") art.moveTo(3, 12).lineTo(12, 3).moveTo(8, 13).lineTo(13, 8).stroke("#6b7386");
  return art;
}

export function createMap({ app, stage, sim }: RenderContext<typeof colony>): () => void {
  const bake = (target: Graphics): Texture => app.renderer.generateTexture({ target, resolution: 3 });
  const textures = new Map<Tile, Texture>();
  function textureOf(tile: Tile): Texture {
    const texture = textures.get(tile) ?? bake(drawTile(tile));
    textures.set(tile, texture);
    return texture;
  }
  function addLayer(texture: Texture, tint = "white"): Sprite[] {
    // As a render group, a layer that has not changed is not sent to the GPU again.
    const layer = stage.addChild(new Container({ isRenderGroup: true }));
    return ALL_CELLS.map(({ x, y }) =>
      layer.addChild(new Sprite({ texture, tint, x: x * CELL, y: y * CELL, width: CELL, height: CELL })),
    );
  }

  const rock = addLayer(textureOf("dirt"));
  const camp = stage.addChild(new Graphics());
  for (const { x, y } of CAMP_CELLS) camp.rect(x * CELL, y * CELL, CELL, CELL);
  camp.fill("#27455a");
  addText(stage, (CAMP.x + 0.5) * CELL, (CAMP.y + 0.5) * CELL, 0.5, "#6f9ab8").text = "CAMP";
  const fog = addLayer(Texture.WHITE, "#15121c");
  const frame = new Graphics().rect(0, 0, CELL, CELL).fill({ color: "white", alpha: 0.15 });
  const marks = addLayer(bake(frame.rect(1.5, 1.5, CELL - 3, CELL - 3).stroke("white")), MARK);

  // These stay good across a load, a rewind and a restart, so a jump needs no code of its own.
  const drawn: { rock?: GridMark; fog?: GridMark; marks?: GridMark } = {};
  return () => {
    const { world } = sim;
    drawn.rock = world.resource(Terrain).tiles.changesSince(drawn.rock, (x, y, tile) => {
      rock[indexOf({ x, y })].texture = textureOf(tile);
    });
    drawn.fog = world.resource(Fog).lit.changesSince(drawn.fog, (x, y, isLit) => {
      fog[indexOf({ x, y })].visible = !isLit;
    });
    drawn.marks = world.resource(Orders).marks.changesSince(drawn.marks, (x, y, mark) => {
      marks[indexOf({ x, y })].visible = mark !== "none";
      marks[indexOf({ x, y })].alpha = mark === "taken" ? 1 : 0.5;
    });
  };
}
