/** A month of work on the arena. */
import type { Month } from "./month.ts";

export const arena: Month = {
  name: "arena",
  source: "examples/arena",
  fixtures: [
    { name: "win", policy: "policies/win.ts", ending: "win" },
    { name: "played", policy: "policies/keyboard.ts", isPlayed: true, ending: "loss" },
    { name: "loss", policy: "policies/loss.ts", ending: "loss" },
  ],
  commits: [
    {
      subject: "Slow the chasers a little",
      edits: [["bestiary.ts", "radius: 10, speed: 115", "radius: 10, speed: 108"]],
    },
    {
      subject: "Raise the price of upgrades",
      edits: [["systems/shop.ts", "5 + 7 * owned", "6 + 9 * owned"]],
    },
    {
      subject: "Make the yard's waves larger, with fewer shooters",
      edits: [
        [
          "levels/yard.json",
          '"firstSize": 16, "growth": 14, "shooters": 0.2',
          '"firstSize": 22, "growth": 16, "shooters": 0.15',
        ],
      ],
    },
    {
      subject: "Roll once for each drop, so that big enemies leave more hearts",
      edits: [
        ["systems/pickups.ts", "COIN_CHANCE = 0.5", "COIN_CHANCE = 0.55"],
        [
          "systems/pickups.ts",
          `  for (let coin = 0; coin < coins; coin++) if (rng.chance(COIN_CHANCE)) drop("gold");
  if (rng.chance(HEART_CHANCE)) drop("heart");`,
          `  for (let slot = 0; slot < coins; slot++) {
    const roll = rng.next();
    if (roll < COIN_CHANCE) drop("gold");
    else if (roll < COIN_CHANCE + HEART_CHANCE) drop("heart");
  }`,
        ],
      ],
      bug: {
        what: "the chances are not added up, so no enemy ever drops a heart",
        edits: [["systems/pickups.ts", "roll < COIN_CHANCE + HEART_CHANCE", "roll < HEART_CHANCE"]],
      },
    },
    {
      subject: "Rename a hunter's swerve to drift",
      edits: [
        ["state.ts", "swerve", "drift"],
        ["systems/enemies.ts", "swerve", "drift"],
      ],
    },
    {
      subject: "Let players run faster, and dash less often",
      edits: [
        ["systems/players.ts", "RUN_SPEED = 210", "RUN_SPEED = 230"],
        ["systems/players.ts", "DASH_RECOVERY_TICKS = 60", "DASH_RECOVERY_TICKS = 90"],
      ],
    },
    {
      subject: "Pay a bonus for each level that is cleared",
      edits: [
        ["systems/campaign.ts", "const EXIT_TICKS = 150;", "const EXIT_TICKS = 150;\nconst BONUS_GOLD = 8;"],
        [
          "systems/campaign.ts",
          '  emit("cleared", { level });',
          `  emit("cleared", { level });
  world.resource(Team).gold += BONUS_GOLD;
  emit("bonus", { gold: BONUS_GOLD });`,
        ],
      ],
    },
    {
      subject: "Let shots leave the screen before they vanish",
      edits: [
        [
          "systems/motion.ts",
          "export function moveShots",
          `const MARGIN = 12;
const isOutside = (at: number, size: number): boolean => at < -MARGIN || at > size + MARGIN;

export function moveShots`,
        ],
        [
          "systems/motion.ts",
          "x[row] < 0 || x[row] > WIDTH || y[row] < 0 || y[row] > HEIGHT",
          "isOutside(x[row], WIDTH) || isOutside(y[row], HEIGHT)",
        ],
      ],
      bug: {
        what: "no shot counts as outside, so those that miss fly on for ever, out of sight",
        edits: [["systems/motion.ts", "-MARGIN || at", "-MARGIN && at"]],
      },
    },
    {
      subject: "Make the last level a real fight",
      edits: [
        ["bestiary.ts", "health: 260", "health: 420"],
        ["bestiary.ts", "tank: { health: 24", "tank: { health: 30"],
        ["levels/keep.json", '"x": 280, "y": 320', '"x": 300, "y": 260'],
        ["levels/keep.json", '"x": 680, "y": 320', '"x": 660, "y": 380'],
      ],
    },
  ],
};
