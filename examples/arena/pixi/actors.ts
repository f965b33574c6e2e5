/** A sprite for each thing that moves. Every frame of every animation is worked out from the tick and the world. */
import { Container, Graphics, Sprite } from "pixi.js";
import type { Point } from "ticktape";
import type { RenderContext } from "ticktape/pixi";
import { EXPLOSION, framesOf } from "../animations.ts";
import { BESTIARY } from "../bestiary.ts";
import {
  Enemy,
  EnemyShot,
  Explosion,
  Gun,
  Loot,
  Pickup,
  Player,
  PlayerClock,
  PlayerShot,
  Position,
  Velocity,
} from "../state.ts";
import type { Atlas, Figure } from "./art/atlas.ts";
import { SEAT_COLORS } from "./art/creatures.ts";
import { BLOOD, GOLD, ICE } from "./art/pen.ts";
import { Meter } from "./meter.ts";

/** By level of the power upgrade. */
const BOLT_TINTS = [0x9fe8ff, 0x9dffc4, 0xfff08a, 0xffffff];
const WARNING_TICKS = 30;
const FADING_TICKS = 120;
const DASH_CYCLE_TICKS = 70;

class Body extends Container {
  readonly aura: Sprite;
  readonly sprite: Sprite;
  readonly meter: Meter;

  constructor(aura: Sprite, meter: Meter) {
    super();
    this.aura = this.addChild(aura);
    this.sprite = this.addChild(new Sprite({ anchor: 0.5 }));
    this.meter = this.addChild(meter);
  }

  pose(figure: Figure, { walk, flash }: ReturnType<typeof framesOf>, velocityX = 0): void {
    this.sprite.texture = flash === 0 || flash === 2 ? figure.flash : figure.walk[walk ?? 0];
    this.sprite.scale.x = velocityX < 0 ? -1 : 1;
    this.sprite.y = -((walk ?? 0) % 2);
  }
}

export function createActors({ sim, follow, player, isOnline }: RenderContext, atlas: Atlas): () => void {
  const { world, time } = sim;
  const at = (position: Point): Point => position;

  follow([Position, Pickup], {
    create: (_, { kind }) => new Sprite(atlas.pickups[kind]),
    at,
    update(sprite, _, { kind }, entity) {
      const phase = time.now / 9 + entity;
      if (kind === "gold") sprite.scale.x = 0.35 + 0.65 * Math.abs(Math.cos(phase));
      else sprite.scale.set(1.05 + 0.1 * Math.sin(phase));
      const left = (world.get(entity, Loot)?.fadesAt ?? Infinity) - time.now;
      sprite.alpha = left < FADING_TICKS && left % 16 < 8 ? 0.3 : 1;
    },
  });

  const enemies = follow([Position, Enemy], {
    create: (_, { radius }) =>
      new Body(new Sprite({ texture: atlas.ring, tint: BLOOD }), new Meter(0, -1.4 * radius - 6, 2 * radius, 3, BLOOD)),
    at,
    update(body, _, { kind, health, radius }, entity) {
      body.pose(atlas.enemies[kind], framesOf(sim, entity), world.get(entity, Velocity)?.x);
      body.meter.visible = health < BESTIARY[kind].health;
      body.meter.show(health / BESTIARY[kind].health);
      // A ring closes on an enemy that is about to fire.
      const wait = ((world.get(entity, Gun)?.reloadedAt ?? Infinity) - time.now) / WARNING_TICKS;
      body.aura.visible = wait < 1;
      if (wait >= 1) return;
      body.aura.alpha = 1 - wait;
      body.aura.setSize(2 * radius + 40 * Math.max(wait, 0) + 6);
    },
  });

  follow([Position, Explosion], {
    create: (_, { radius }) => new Sprite({ anchor: 0.5, scale: 0.4 + radius / 20 }),
    at,
    update(sprite, _, { startedAt }) {
      sprite.texture = atlas.blast[EXPLOSION.frameAt(time.now - startedAt)];
      // One that a time-stop holds must not hide what is behind it.
      sprite.alpha = time.scale === 0 ? 0.4 : 1;
    },
  });

  follow([Position, Velocity, PlayerShot], {
    create: (_, { x, y }, { damage }) =>
      new Sprite({
        texture: atlas.bolt,
        rotation: Math.atan2(y, x),
        tint: BOLT_TINTS[damage - 2],
        scale: 0.8 + damage / 10,
      }),
    at,
  });

  follow([Position, Player], {
    create(_, { seat }) {
      const body = new Body(
        new Sprite({ texture: atlas.halo, tint: GOLD, alpha: 0.22, scale: 1.2 }),
        new Meter(0, 21, 24, 3, SEAT_COLORS[seat]),
      );
      // An arrow points at the wizard that this screen's player moves.
      if (isOnline && seat === player) body.addChild(new Graphics().poly([-10, -46, 10, -46, 0, -32]).fill(GOLD));
      return body;
    },
    at,
    update(body, _, { seat, dashEndsAt, dashReadyAt, shieldEndsAt }, entity) {
      const { now } = time.of(PlayerClock);
      const velocityX = world.get(entity, Velocity)?.x ?? 0;
      body.pose(atlas.wizards[seat], framesOf(sim, entity), velocityX);
      body.sprite.rotation = velocityX / (now < dashEndsAt ? 1200 : 2400);
      body.sprite.alpha = now < shieldEndsAt && now % 12 >= 6 ? 0.5 : 1;
      body.meter.visible = now < dashReadyAt;
      body.meter.show(1 - (dashReadyAt - now) / DASH_CYCLE_TICKS);
    },
  });

  // What hurts is drawn last, so that nothing hides it.
  const hexes = follow([Position, EnemyShot], { create: () => new Sprite(atlas.hex), at });

  return () => {
    for (const layer of [enemies, hexes]) layer.tint = time.scale === 0 ? ICE : 0xffffff;
  };
}
