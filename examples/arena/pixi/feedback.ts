/** Answers the game's events with sparks and a shake. None of it is needed to read the game, so a jump drops it all. */
import { Sprite } from "pixi.js";
import type { GameEvent, Json, Point } from "ticktape";
import type { Draw, RenderContext } from "ticktape/pixi";
import { HEIGHT, Player, PlayerClock, Position, WIDTH } from "../state.ts";
import type { Atlas } from "./art/atlas.ts";
import { CREATURES, SEAT_COLORS } from "./art/creatures.ts";
import { BLOOD, GOLD, ICE } from "./art/pen.ts";
import { Particles } from "./particles.ts";

const SHAKE_DECAY = 30;
const WOUND_SECONDS = 0.4;

function fieldsOf(payload: Json): Record<string, Json> {
  return Object.fromEntries(Object.entries(payload ?? {}));
}

export function createFeedback({ stage, sim, rng }: RenderContext, atlas: Atlas): Draw {
  const { world, time } = sim;
  const particles = new Particles();
  const edges = new Sprite({ texture: atlas.wound, x: WIDTH / 2, y: HEIGHT / 2, width: WIDTH, height: HEIGHT });
  stage.addChild(particles.layer, edges);
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  let shake = 0;
  let wound = 0;
  let lastTick = sim.tick;

  function burst(at: Point, tint: string, count: number, speed: number): void {
    for (let made = 0; made < count; made++) {
      const [angle, pace] = [rng.next() * 2 * Math.PI, speed * (0.3 + rng.next())];
      const velocity = { x: Math.cos(angle) * pace, y: Math.sin(angle) * pace };
      particles.add(at, { texture: atlas.spark, tint, velocity, seconds: 0.3 + 0.4 * rng.next(), scales: [1, 0.2] });
    }
  }

  function ripple(at: Point, tint: string, scale: number): void {
    particles.add(at, { texture: atlas.ring, tint, seconds: 0.4, scales: [0.1, scale] });
  }

  function answer({ type, payload }: GameEvent): void {
    const { seat = 0, kind, x, y } = fieldsOf(payload);
    const creature = Object.entries(CREATURES).find(([name]) => name === kind)?.[1];
    if (type === "kill" && creature) {
      const at = { x: Number(x), y: Number(y) };
      burst(at, creature.color, creature.reach / 2, creature.reach * 8);
      if (creature.reach > 30) ripple(at, creature.color, creature.reach / 25);
      shake = Math.max(shake, (creature.reach - 18) / 3);
    }
    if (type === "hurt") [shake, wound] = [8, 1];
    if (type === "cleared") {
      for (const color of [GOLD, ICE, BLOOD, GOLD, ICE]) {
        burst({ x: rng.int(150, WIDTH - 150), y: rng.int(100, HEIGHT - 100) }, color, 30, 400);
      }
    }
    const player = world.get(world.named(`player-${seat}`), Position);
    if (!player) return;
    if (type === "hurt") burst(player, BLOOD, 16, 260);
    if (type === "dash") ripple(player, SEAT_COLORS[Number(seat)], 0.6);
    if (type === "pickup" && kind !== "time-stop") burst(player, kind === "gold" ? GOLD : BLOOD, 4, 130);
    if (type === "bought") ripple(player, GOLD, 1.4);
    if (type === "time-resumed") ripple(player, ICE, 5);
  }

  function trailDashes(): void {
    world.each([Position, Player], (position, { seat, dashEndsAt }) => {
      if (time.of(PlayerClock).reached(dashEndsAt)) return;
      const texture = atlas.wizards[seat].flash;
      particles.add(position, { texture, tint: SEAT_COLORS[seat], seconds: 0.18, scales: [0.9, 0.5] });
    });
  }

  return ({ events, delta, jumped }) => {
    // `delta` follows the world's clock, and a player's sparks must outrun a time-stop as the player does.
    const ticks = jumped ? 0 : sim.tick - lastTick;
    const seconds = time.scale === 0 ? ticks * time.of(PlayerClock).dt : delta;
    lastTick = sim.tick;
    shake = Math.max(shake - SHAKE_DECAY * seconds, 0);
    wound = Math.max(wound - seconds / WOUND_SECONDS, 0);
    for (const event of events) answer(event);
    if (ticks > 0) trailDashes();
    // A run that ends in a time-stop leaves no clock running to fade anything.
    if (jumped || (sim.outcome && time.scale === 0)) {
      particles.clear();
      [shake, wound] = [0, 0];
    }
    particles.advance(seconds);
    const reach = isCalm || seconds === 0 ? 0 : shake;
    stage.pivot.set(reach * (rng.next() - 0.5), reach * (rng.next() - 0.5));
    edges.visible = wound > 0;
    edges.alpha = 0.5 * wound;
  };
}
