/** Dragging a box over the map. The drag is the renderer's own business: the game gets one intent, when it ends. */
import { type FederatedPointerEvent, Graphics, Rectangle } from "pixi.js";
import type { Point } from "ticktape";
import type { RenderContext } from "ticktape/pixi";
import { cellsBetween } from "../cells.ts";
import type colony from "../game.ts";
import { HEIGHT, WIDTH } from "../state.ts";
import type { Eraser } from "./eraser.ts";
import { ALARM, CELL, MARK } from "./look.ts";

export function addBrush({ stage, dispatch, takesInput }: RenderContext<typeof colony>, eraser: Eraser): void {
  const hitArea = new Rectangle(0, 0, WIDTH * CELL, HEIGHT * CELL);
  const box = stage.addChild(new Graphics({ eventMode: "static", cursor: "crosshair", hitArea }));
  let drag: { from: Point; erase: boolean } | undefined;

  function cellAt(event: FederatedPointerEvent): Point {
    const { x, y } = event.getLocalPosition(stage);
    const within = (at: number, size: number): number => Math.min(Math.max(Math.floor(at / CELL), 0), size - 1);
    return { x: within(x, WIDTH), y: within(y, HEIGHT) };
  }

  function outline(event: FederatedPointerEvent): void {
    box.clear();
    if (!takesInput()) return;
    const to = cellAt(event);
    const from = drag?.from ?? to;
    const color = (drag?.erase ?? eraser.isOn) ? ALARM : MARK;
    const [across, down] = [Math.abs(to.x - from.x) + 1, Math.abs(to.y - from.y) + 1];
    box.rect(Math.min(from.x, to.x) * CELL, Math.min(from.y, to.y) * CELL, across * CELL, down * CELL);
    box.fill({ color, alpha: 0.2 }).stroke({ color, width: 2 });
  }

  function finish(event: FederatedPointerEvent): void {
    if (drag) dispatch("mark", { cells: cellsBetween(drag.from, cellAt(event)), erase: drag.erase });
    drag = undefined;
    box.clear();
  }

  box.on("pointerdown", (event) => {
    if (event.button === 0) drag = { from: cellAt(event), erase: eraser.isOn || event.shiftKey };
    outline(event);
  });
  box.on("pointermove", outline).on("globalpointermove", (event) => drag && outline(event));
  box.on("pointerout", () => drag ?? box.clear());
  box.on("pointerup", finish).on("pointerupoutside", finish);
}
