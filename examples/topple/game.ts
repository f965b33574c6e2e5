/** Lob five balls at three towers, and knock the gem off each. Rapier moves things, and components say what they are. */
import RAPIER from "@dimforge/rapier2d-deterministic-compat";
import {
  action,
  type ComponentValue,
  type Context,
  component,
  defineGame,
  field,
  resource,
  type World,
} from "ticktape";
import { Body, bodyOf, GRAVITY, Physics } from "./physics.ts";

export const WIDTH = 480;
export const HEIGHT = 270;
export const CANNON = { x: 48, y: 188 };
export const LEDGE = { x: 340, y: 218, width: 210, height: 16 };
export const BALL_RADIUS = 8;
export const GEM_SIZE = 14;
/** A ball passes through the aim after this long. */
export const FLIGHT_SECONDS = 0.9;
export const RELOAD_TICKS = 45;
/** How long the last ball has to do its work. */
const LAST_CHANCE_TICKS = 300;

export const Block = component("Block", { width: field.f64, height: field.f64 });
export const Gem = component("Gem");
export const Ball = component("Ball");
/** `vx` and `vy` are the velocity that the next ball would have. */
export const Cannon = resource("Cannon", { vx: field.f64, vy: field.f64, balls: field.i32, readyAt: field.i32 });
export const Aim = action.pointer("aim");
export const Fire = action.button("fire");

function spawnBody(
  world: World,
  description: RAPIER.RigidBodyDesc,
  shape: RAPIER.ColliderDesc,
  kind: ComponentValue,
): void {
  const physics = world.external(Physics);
  const body = physics.createRigidBody(description);
  physics.createCollider(shape, body);
  body.userData = world.spawn(Body({ handle: body.handle }), kind);
}

function buildTower(world: World, x: number, storeys: number): void {
  let top = LEDGE.y - LEDGE.height / 2;
  const box = (offset: number, width: number, height: number, kind: ComponentValue = Block({ width, height })): void =>
    spawnBody(
      world,
      RAPIER.RigidBodyDesc.dynamic().setTranslation(x + offset, top - height / 2),
      RAPIER.ColliderDesc.cuboid(width / 2, height / 2),
      kind,
    );
  for (let storey = 0; storey < storeys; storey++) {
    for (const offset of [-13, 13]) box(offset, 7, 28);
    top -= 28;
    box(0, 40, 7);
    top -= 7;
  }
  box(0, GEM_SIZE, GEM_SIZE, Gem());
}

function setup({ world, rng }: Context): void {
  const ledge = RAPIER.ColliderDesc.cuboid(LEDGE.width / 2, LEDGE.height / 2).setTranslation(LEDGE.x, LEDGE.y);
  world.external(Physics).createCollider(ledge);
  for (const offset of [-70, 0, 70]) buildTower(world, LEDGE.x + offset, rng.fork("towers").int(2, 4));
  world.resource(Cannon).balls = 5;
}

function aim({ world, input }: Context): void {
  const cannon = world.resource(Cannon);
  const { x, y } = input.pointer(Aim);
  const across = Math.min(Math.max(x, CANNON.x + 40), WIDTH) - CANNON.x;
  const down = Math.min(Math.max(y, 0), HEIGHT) - CANNON.y;
  cannon.vx = across / FLIGHT_SECONDS;
  cannon.vy = down / FLIGHT_SECONDS - (GRAVITY * FLIGHT_SECONDS) / 2;
}

function fire({ world, input, time, emit }: Context): void {
  const cannon = world.resource(Cannon);
  if (!input.pressed(Fire) || cannon.balls === 0 || time.tick < cannon.readyAt) return;
  const ball = RAPIER.RigidBodyDesc.dynamic().setTranslation(CANNON.x, CANNON.y).setLinvel(cannon.vx, cannon.vy);
  spawnBody(world, ball, RAPIER.ColliderDesc.ball(BALL_RADIUS).setDensity(3), Ball());
  cannon.balls--;
  cannon.readyAt = time.tick + RELOAD_TICKS;
  emit("shot", { left: cannon.balls });
}

function simulate({ world }: Context): void {
  world.external(Physics).step();
}

/** A gem is won when it is lower than any tower could hold it. Anything else goes when it has left the picture. */
function clearFallen({ world, emit }: Context): void {
  world.each([Body], (handle, entity) => {
    const body = bodyOf(world, handle);
    const isGem = world.has(entity, Gem);
    const { x, y } = body.translation();
    if (y < (isGem ? LEDGE.y - 40 : HEIGHT + 40)) return;
    if (isGem) emit("gem", { x, y });
    world.external(Physics).removeRigidBody(body);
    world.despawn(entity);
  });
}

function judge({ world, time, end }: Context): void {
  const { balls, readyAt } = world.resource(Cannon);
  if (world.count(Gem) === 0) end({ result: "win" });
  else if (balls === 0 && time.tick >= readyAt + LAST_CHANCE_TICKS) end({ result: "loss" });
}

export default defineGame({
  id: "topple",
  tickRate: 60,
  externals: [Physics],
  components: [Body, Block, Gem, Ball],
  resources: [Cannon],
  actions: [Aim, Fire],
  setup,
  stages: { update: [aim, fire, simulate, clearFallen, judge] },
});
