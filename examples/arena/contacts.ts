/**
 * Finds what touches what, on raw columns because it looks at everything in every tick. It answers with entities,
 * in an order that the state alone decides, so the few hits can be handled through ordinary views.
 */
import { type Entity, having, type Point, type World } from "ticktape";
import { clamp } from "./geometry.ts";
import { Enemy, EnemyShot, HEIGHT, PLAYER_RADIUS, PlayerShot, Position, SHOT_RADIUS, WIDTH } from "./state.ts";

const CELL = 64;
const ACROSS = Math.ceil(WIDTH / CELL);
const DOWN = Math.ceil(HEIGHT / CELL);

const cellX = (x: number): number => clamp((x / CELL) | 0, 0, ACROSS - 1);
const cellY = (y: number): number => clamp((y / CELL) | 0, 0, DOWN - 1);
const within = (dx: number, dy: number, reach: number): boolean => dx * dx + dy * dy < reach * reach;

/** Sorts the players' shots into a grid, so that each enemy tests only the few around it. */
export function shotsOnEnemies(world: World): [shot: Entity, enemy: Entity][] {
  const hits: [Entity, Entity][] = [];
  world.columns([Position, having(PlayerShot)], (shot, shotRows) => {
    // Each cell is a linked list of shots, counted from 1 so that 0 ends it.
    const first = new Int32Array(ACROSS * DOWN);
    const next = new Int32Array(shotRows.length + 1);
    for (let link = 1; link <= shotRows.length; link++) {
      const row = shotRows[link - 1];
      const cell = cellY(shot.y[row]) * ACROSS + cellX(shot.x[row]);
      next[link] = first[cell];
      first[cell] = link;
    }
    world.columns([Position, Enemy], ({ x, y }, { radius }, rows, entities) => {
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index];
        const reach = radius[row] + SHOT_RADIUS;
        const left = cellX(x[row] - reach);
        const right = cellX(x[row] + reach);
        const bottom = cellY(y[row] + reach);
        for (let down = cellY(y[row] - reach); down <= bottom; down++) {
          for (let across = left; across <= right; across++) {
            for (let link = first[down * ACROSS + across]; link !== 0; link = next[link]) {
              const other = shotRows[link - 1];
              if (!within(shot.x[other] - x[row], shot.y[other] - y[row], reach)) continue;
              hits.push([entities[other], entities[row]]);
            }
          }
        }
      }
    });
  });
  return hits;
}

/** The enemies, and then their shots, that touch a player. With two players at most, a scan beats a grid. */
export function threatsTouching(world: World, player: Point): Entity[] {
  const { x: playerX, y: playerY } = player;
  const threats: Entity[] = [];
  world.columns([Position, Enemy], ({ x, y }, { radius }, rows, entities) => {
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (within(x[row] - playerX, y[row] - playerY, radius[row] + PLAYER_RADIUS)) threats.push(entities[row]);
    }
  });
  world.columns([Position, having(EnemyShot)], ({ x, y }, rows, entities) => {
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (within(x[row] - playerX, y[row] - playerY, SHOT_RADIUS + PLAYER_RADIUS)) threats.push(entities[row]);
    }
  });
  return threats;
}
