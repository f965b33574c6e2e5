/** What is written across the arena: the controls, a level's name, a new wave, and the end. All are timed by state. */
import { Container, Graphics } from "pixi.js";
import type { ReadonlySim } from "ticktape";
import type { RenderContext } from "ticktape/pixi";
import type arena from "../game.ts";
import { levelAfter } from "../levels.ts";
import { Exit, HEIGHT, Team, Wave, WaveTuning, WIDTH } from "../state.ts";
import { themeOf, WALL } from "./art/floors.ts";
import { BLOOD, GOLD, INK, PAPER } from "./art/pen.ts";
import { HUD_HEIGHT } from "./hud.ts";
import { addLabel } from "./label.ts";

const WAVE_TICKS = 100;
const HINT_TICKS = 480;
const FADE_TICKS = 30;
const KEY_HINT = "WASD or arrows: move    Mouse: aim and fire\nSpace: dash    1 2 3: buy";
const TOUCH_HINT = "Drag on the left to move, on the right to fire\nTap right to dash as you move    Tap above to buy";
const PARTNER_HINT = "Second wizard    IJKL: move    O: fire    U: dash";

interface Notice {
  readonly title: string;
  readonly detail: string;
  readonly color: string;
  readonly alpha?: number;
}

function noticeOf({ world, time, level, outcome, config }: ReadonlySim<typeof arena>): Notice | undefined {
  const { title, light } = themeOf(level);
  const { number, size, nextAt } = world.resource(Wave);
  const score = `Score ${world.resource(Team).score}`;
  if (outcome?.result === "win") return { title: "The night is over", detail: `You win · ${score}`, color: GOLD };
  if (outcome)
    return { title: "The light goes out", detail: `You fell in ${title}, wave ${number} · ${score}`, color: BLOOD };
  if (world.resource(Exit).open) {
    return { title: "Cleared", detail: `On to ${themeOf(levelAfter(level) ?? level).title}`, color: GOLD };
  }
  if (number === 0) return { title, detail: `Waves to survive: ${config.waves}`, color: light };
  const left = nextAt - world.resource(WaveTuning).lengthTicks + WAVE_TICKS - time.now;
  if (left <= 0 || time.scale === 0) return undefined;
  return { title: `Wave ${number}`, detail: `${size} are coming`, color: PAPER, alpha: Math.min(left / FADE_TICKS, 1) };
}

export function createNotices({ ui, sim, isOnline }: RenderContext<typeof arena>): () => void {
  const layer = ui.addChild(new Container({ x: WALL + WIDTH / 2, y: HUD_HEIGHT + WALL }));
  const veil = layer.addChild(new Graphics().rect(-WIDTH / 2 - WALL, -WALL, WIDTH + 2 * WALL, HEIGHT + 2 * WALL));
  veil.fill({ color: INK, alpha: 0.65 });
  const banner = layer.addChild(new Container());
  const rule = banner.addChild(new Graphics().poly([-190, 34, 0, 32, 190, 34, 0, 36]).fill("white"));
  const title = addLabel(banner, { size: 56 });
  const detail = addLabel(banner, { y: 62, size: 30 });

  const hint = layer.addChild(new Container({ y: HEIGHT - 60 }));
  hint.addChild(new Graphics().roundRect(-410, -44, 820, 88, 24).fill({ color: INK, alpha: 0.75 }));
  addLabel(hint, { text: matchMedia("(pointer: coarse)").matches ? TOUCH_HINT : KEY_HINT }).style.align = "center";
  const partner = addLabel(hint, { y: -66, text: PARTNER_HINT });

  return () => {
    hint.alpha = Math.min((HINT_TICKS - sim.tick) / FADE_TICKS, 1);
    hint.visible = sim.tick < HINT_TICKS && !sim.outcome;
    partner.visible = sim.config.players > 1 && !isOnline;
    veil.visible = sim.outcome !== null;
    const notice = noticeOf(sim);
    banner.visible = notice !== undefined;
    if (!notice) return;
    banner.y = sim.outcome ? HEIGHT / 2 - 40 : 160;
    banner.alpha = notice.alpha ?? 1;
    title.text = notice.title;
    detail.text = notice.detail;
    for (const part of [title, rule]) part.tint = notice.color;
  };
}
