/** After this, no body and no shot is inside a pillar. Pillars are round, so whatever walks into one slides past. */
import { type Context, having } from "ticktape";
import { lengthOf } from "../geometry.ts";
import { Enemy, EnemyShot, Pillar, PLAYER_RADIUS, Player, PlayerShot, Position } from "../state.ts";

export function blockBodies({ world }: Context): void {
  world.each([Position, Pillar], (centre, { radius }) => {
    function pushOut(body: { x: number; y: number }, reach: number): void {
      const dy = body.y - centre.y;
      // A body at the very centre has no side that it came from.
      const dx = body.x - centre.x || (dy === 0 ? 1 : 0);
      const gap = lengthOf(dx, dy);
      if (gap >= reach) return;
      body.x = centre.x + (dx / gap) * reach;
      body.y = centre.y + (dy / gap) * reach;
    }
    world.each([Position, Player], (body) => pushOut(body, radius + PLAYER_RADIUS));
    world.each([Position, Enemy], (body, enemy) => pushOut(body, radius + enemy.radius));
  });
}

export function blockShots({ world }: Context): void {
  world.each([Position, Pillar], ({ x: centreX, y: centreY }, { radius }) => {
    for (const Shot of [PlayerShot, EnemyShot]) {
      world.columns([Position, having(Shot)], ({ x, y }, rows, entities) => {
        for (let index = 0; index < rows.length; index++) {
          const row = rows[index];
          if (lengthOf(x[row] - centreX, y[row] - centreY) < radius) world.despawn(entities[row]);
        }
      });
    }
  });
}
