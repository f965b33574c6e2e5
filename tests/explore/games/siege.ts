/** Hold the tower in the middle of the field against three waves of raiders. Aim with the pointer, and fire. */
import { action, type Context, component, defineGame, field, math, resource } from "ticktape";
import type { Policy } from "ticktape/bots";

const TOWER = { x: 320, y: 320, radius: 24 };
const FIELD_RADIUS = 300;
const RAIDER_RADIUS = 12;
const BOLT_SPEED = 480;
const RELOAD_TICKS = 15;
const REST_TICKS = 90;
const WAVES = [
  { raiders: 8, gap: 50, speed: 60, armour: 1 },
  { raiders: 12, gap: 40, speed: 80, armour: 1 },
  { raiders: 12, gap: 45, speed: 70, armour: 2 },
];

const Body = component("Body", { x: field.f64, y: field.f64, vx: field.f64, vy: field.f64 });
const Raider = component("Raider", { armour: field.i32 });
const Bolt = component("Bolt");
const Tower = resource("Tower", { health: field.i32.default(5), loadedAt: field.i32, score: field.i32 });
const Assault = resource("Assault", { wave: field.i32, sent: field.i32, nextAt: field.i32 });
const Aim = action.pointer("aim");
const Fire = action.button("fire");

const range = ({ x, y }: { x: number; y: number }): number => math.hypot(x - TOWER.x, y - TOWER.y);

function sendRaiders({ world, time, rng, emit, end }: Context): void {
  const assault = world.resource(Assault);
  const { raiders, gap, speed, armour } = WAVES[assault.wave];
  if (assault.sent < raiders && time.reached(assault.nextAt)) {
    const angle = rng.next() * 2 * Math.PI;
    const [cos, sin] = [math.cos(angle), math.sin(angle)];
    const [x, y] = [TOWER.x + cos * FIELD_RADIUS, TOWER.y + sin * FIELD_RADIUS];
    world.spawn(Body({ x, y, vx: -cos * speed, vy: -sin * speed }), Raider({ armour }));
    assault.sent++;
    assault.nextAt = time.after(gap);
  }
  if (assault.sent < raiders || world.count(Raider) > 0) return;
  emit("cleared", { wave: assault.wave + 1 });
  if (assault.wave === WAVES.length - 1) end({ result: "win" });
  else Object.assign(assault, { wave: assault.wave + 1, sent: 0, nextAt: time.after(REST_TICKS) });
}

function shoot({ world, input, time, emit }: Context): void {
  const tower = world.resource(Tower);
  if (!input.held(Fire) || !time.reached(tower.loadedAt)) return;
  const aim = input.pointer(Aim);
  const angle = math.atan2(aim.y - TOWER.y, aim.x - TOWER.x);
  const [vx, vy] = [math.cos(angle) * BOLT_SPEED, math.sin(angle) * BOLT_SPEED];
  world.spawn(Body({ x: TOWER.x, y: TOWER.y, vx, vy }), Bolt());
  tower.loadedAt = time.after(RELOAD_TICKS);
  emit("shot");
}

function fly({ world, time }: Context): void {
  world.each([Body], (body, entity) => {
    body.x += body.vx * time.dt;
    body.y += body.vy * time.dt;
    if (range(body) > FIELD_RADIUS + RAIDER_RADIUS) world.despawn(entity);
  });
}

function fight({ world, emit, end }: Context): void {
  const tower = world.resource(Tower);
  world.each([Body, Raider], (body, raider, entity) => {
    world.each([Body, Bolt], ({ x, y }, _, bolt) => {
      if (math.hypot(x - body.x, y - body.y) > RAIDER_RADIUS) return;
      raider.armour--;
      world.despawn(bolt);
    });
    if (raider.armour <= 0) emit("kill", { score: ++tower.score });
    else if (range(body) < TOWER.radius + RAIDER_RADIUS) emit("breach", { health: --tower.health });
    else return;
    world.despawn(entity);
  });
  if (tower.health <= 0) end({ result: "loss", cause: "overrun" });
}

export default defineGame({
  id: "siege",
  components: [Body, Raider, Bolt],
  resources: [Tower, Assault],
  actions: [Aim, Fire],
  stages: { update: [shoot, fly, fight], spawn: [sendRaiders] },
});

/** Fires at the nearest raider. */
export const solution: Policy = ({ world }) => {
  const raiders = world.entities([Raider]).flatMap((raider) => world.get(raider, Body) ?? []);
  const [nearest] = raiders.sort((a, b) => range(a) - range(b));
  if (!nearest) return [{ type: "release", name: "fire" }];
  return [
    { type: "pointer", name: "aim", x: nearest.x, y: nearest.y },
    { type: "press", name: "fire" },
  ];
};
