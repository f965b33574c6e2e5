/** A platformer with a shop. The brass key opens the first door, and the last door needs the silver and the gold. */
import { action, type Context, component, defineGame, field, resource } from "ticktape";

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

/** Sold in this order. Each adds a point of health. */
export const WARES = [
  { name: "shield", price: 1 },
  { name: "mail", price: 2 },
];

// # wall, ^ spikes, o coin, + heart, $ shop, b s g keys, D and L doors, E exit.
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
  "# g               + $$$        ^      ^^    o            o #",
  "#################################################      #####",
  "#                               D                          #",
  "#                               D                          #",
  "# b                       o     D        o        ###      #",
  "#####                           D                          #",
  "#####   o   ^^                  D                        s #",
  "############################################################",
];

const tile = field.enum(" ", "#", "^", "o", "+", "$", "b", "s", "g", "D", "L", "E");
export const Castle = resource("Castle", { tiles: field.grid(tile, 60, 20) });
export const Bag = resource("Bag", { brass: field.bool, silver: field.bool, gold: field.bool, coins: field.i32 });
export const Shop = resource("Shop", { sold: field.i32 });
/** The middle of the feet. */
export const Position = component("Position", { x: field.f64, y: field.f64 });
export const Player = component("Player", { vy: field.f64, grounded: field.bool });
export const Health = component("Health", { hp: field.i32, max: field.i32, safeUntil: field.i32 });
export const Guard = component("Guard", { from: field.f64, to: field.f64, heading: field.i32.default(1) });
const Move = action.axis("move");
const Jump = action.button("jump");
const Buy = action.button("buy");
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

function touch({ world, emit, end }: Context): void {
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
    if (here === "+") {
      health.hp = Math.min(health.hp + HEART_HEALS, health.max);
      emit("heart", { hp: health.hp });
    }
    if ("bsgo+".includes(here)) tiles.set(x, y, " ");
    if (here === "^") end({ result: "loss", cause: "spikes" });
    if (here === "E") end({ result: "win" });
    const ahead = tiles.get(x + 1, y);
    if ((ahead === "D" && bag.brass) || (ahead === "L" && bag.silver && bag.gold)) {
      for (let row = 0; row < tiles.height; row++) if (tiles.get(x + 1, row) === ahead) tiles.set(x + 1, row, " ");
      emit("door", { door: ahead === "D" ? "first" : "last" });
    }
  });
}

function trade({ world, input, emit }: Context): void {
  if (!input.pressed(Buy)) return;
  const { tiles } = world.resource(Castle);
  const bag = world.resource(Bag);
  const shop = world.resource(Shop);
  world.each([Position, Health], (at, health) => {
    if (tiles.get(Math.floor(at.x), Math.floor(at.y - HEIGHT / 2)) !== "$") return;
    const ware = WARES[shop.sold];
    if (bag.coins < ware.price) return;
    bag.coins -= ware.price;
    shop.sold++;
    health.max++;
    health.hp++;
    emit("bought", { ware: ware.name });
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
  components: [Position, Player, Health, Guard],
  resources: [Castle, Bag, Shop],
  actions: [Move, Jump, Buy],
  setup,
  stages: { update: [move, touch, trade, patrol] },
});
