/** A platformer on tiles. The brass key opens the first door, and the last door needs the silver and the gold. */
import { action, type Context, component, defineGame, field, resource } from "ticktape";
import type { Policy } from "ticktape/bots";

// Lengths are in tiles, and speeds in tiles a second.
const SPEED = 7;
const JUMP_SPEED = 19;
const GRAVITY = 50;
const GUARD_SPEED = 2.5;
const GUARD_DAMAGE = 1;
const HEART_HEALS = 1;
const MAX_HP = 3;
const SAFE_TICKS = 60;
const HALF_WIDTH = 0.35;
const HEIGHT = 0.9;
const LAST_ROOM = 46;

// # wall, ^ spikes, o coin, + heart, b s g keys, D and L doors, E exit.
const MAP = [
  "############################################################",
  "#                                           L              #",
  "#                                           L              #",
  "#                                           L              #",
  "#           o                               L      o       #",
  "#                                           L              #",
  "#  o                               ^^       L           E  #",
  "#####################       ################################",
  "#                                                          #",
  "#                                                          #",
  "#          o           ###         o                       #",
  "#                                                          #",
  "# g               +            ^      ^^    o            o #",
  "#################################################      #####",
  "#                               D                          #",
  "#                               D                          #",
  "# b                       o     D        o        ###      #",
  "#####                           D                          #",
  "#####   o   ^^                  D                        s #",
  "############################################################",
];

const CONFIG = { trap: field.bool };
const tile = field.enum(" ", "#", "^", "o", "+", "b", "s", "g", "D", "L", "E");
const Castle = resource("Castle", { tiles: field.grid(tile, 60, 20) });
const Bag = resource("Bag", { brass: field.bool, silver: field.bool, gold: field.bool, coins: field.i32 });
/** The middle of the feet. */
const Position = component("Position", { x: field.f64, y: field.f64 });
const Player = component("Player", { vy: field.f64, grounded: field.bool });
const Health = component("Health", { hp: field.i32, max: field.i32, safeUntil: field.i32 });
const Guard = component("Guard", { from: field.f64, to: field.f64, heading: field.i32.default(1) });
const Move = action.axis("move");
const Jump = action.button("jump");
const KEYS = { b: "brass", s: "silver", g: "gold" } as const;

function setup({ world }: Context): void {
  const { tiles } = world.resource(Castle);
  for (const [y, row] of MAP.entries())
    for (const [x, cell] of [...row].entries()) tiles.set(x, y, cell as ReturnType<typeof tiles.get>);
  world.spawn(Position({ x: 20.5, y: 19 }), Player(), Health({ hp: MAX_HP, max: MAX_HP }));
  world.spawn(Position({ x: 36, y: 19 }), Guard({ from: 36, to: 45 }));
  world.spawn(Position({ x: 7, y: 13 }), Guard({ from: 7, to: 15 }));
}

function move({ world, input, time, emit }: Context): void {
  const { tiles } = world.resource(Castle);
  const solid = (x: number, y: number) => "#DL".includes(tiles.get(Math.floor(x), Math.floor(y)));
  const blocked = (x: number, y: number) =>
    [x - HALF_WIDTH, x + HALF_WIDTH].some((side) => solid(side, y - 0.001) || solid(side, y - HEIGHT));
  world.each([Position, Player], (at, player) => {
    if (player.grounded && input.pressed(Jump)) {
      player.vy = -JUMP_SPEED;
      emit("jump");
    }
    const x = at.x + input.axis(Move) * SPEED * time.dt;
    if (!blocked(x, at.y)) at.x = x;
    player.vy += GRAVITY * time.dt;
    const y = at.y + player.vy * time.dt;
    const hit = blocked(at.x, y);
    player.grounded = hit && player.vy > 0;
    if (hit) player.vy = 0;
    else at.y = y;
    if (player.grounded) at.y = Math.floor(y);
  });
}

function touch({ world, config, emit, end }: Context<typeof CONFIG>): void {
  const { tiles } = world.resource(Castle);
  const bag = world.resource(Bag);
  world.each([Position, Health], (at, health) => {
    const [x, y] = [Math.floor(at.x), Math.floor(at.y - HEIGHT / 2)];
    const here = tiles.get(x, y);
    if (here === "b" || here === "s" || here === "g") {
      bag[KEYS[here]] = true;
      emit("key", { key: KEYS[here] });
    }
    if (here === "o") emit("coin", { total: ++bag.coins });
    if (here === "+") health.hp = Math.min(health.hp + HEART_HEALS, health.max);
    if ("bsgo+".includes(here)) tiles.set(x, y, " ");
    if (here === "^") end({ result: "loss", cause: "spikes" });
    if (here === "E") end({ result: "win" });
    const ahead = tiles.get(x + 1, y);
    if ((ahead === "D" && bag.brass) || (ahead === "L" && bag.silver && bag.gold)) {
      for (let row = 0; row < tiles.height; row++) if (tiles.get(x + 1, row) === ahead) tiles.set(x + 1, row, " ");
      emit("door", { door: ahead === "D" ? "first" : "last" });
    }
    if (config.trap && x >= LAST_ROOM && y < 7) throw new Error("the throne room has no throne");
  });
}

function patrol({ world, time, emit, end }: Context): void {
  world.each([Position, Guard], (at, guard) => {
    at.x += guard.heading * GUARD_SPEED * time.dt;
    if (at.x >= guard.to) guard.heading = -1;
    if (at.x <= guard.from) guard.heading = 1;
    world.each([Position, Health], (player, health) => {
      if (Math.abs(player.x - at.x) > 0.7 || Math.abs(player.y - at.y) > HEIGHT) return;
      if (!time.reached(health.safeUntil)) return;
      health.hp -= GUARD_DAMAGE;
      health.safeUntil = time.after(SAFE_TICKS);
      emit("hurt", { hp: health.hp });
      if (health.hp <= 0) end({ result: "loss", cause: "guard" });
    });
  });
}

export default defineGame({
  id: "keep",
  config: CONFIG,
  components: [Position, Player, Health, Guard],
  resources: [Castle, Bag],
  actions: [Move, Jump],
  setup,
  stages: { update: [move, touch, patrol] },
});

/** Turns round at each key, and jumps at whatever is in the way. */
export const solution: Policy = ({ world }) => {
  const { tiles } = world.resource(Castle);
  const { brass, silver, gold } = world.resource(Bag);
  const heading = gold || (brass && !silver) ? 1 : -1;
  let jump = false;
  world.each([Position, Player], ({ x, y }, { grounded }) => {
    if (!grounded) return;
    const look = (far: number, up: number) =>
      tiles.get(Math.min(Math.max(Math.floor(x + heading * far), 1), 58), y - up);
    jump = "#^".includes(look(1.2, 1)) || ((y > 13 ? silver : gold) && look(2.5, 3) === "#");
    world.each([Position, Guard], (guard) => {
      const gap = (guard.x - x) * heading;
      if (guard.y === y && gap > 0 && gap < 2) jump = true;
    });
  });
  return [
    { type: "axis", name: "move", value: heading },
    { type: jump ? "press" : "release", name: "jump" },
  ];
};
