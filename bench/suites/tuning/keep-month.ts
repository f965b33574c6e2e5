/** A month of work on the platformer. It starts with a player's report of a crash. */
import type { Month } from "./month.ts";

export const keep: Month = {
  name: "keep",
  source: "bench/suites/tuning/keep",
  fixtures: [
    { name: "win", policy: "policies/win.ts", ending: "win" },
    { name: "played", policy: "policies/person.ts", isPlayed: true, ending: "win" },
    { name: "loss", policy: "policies/loss.ts", ending: "loss" },
    { name: "sold-out", policy: "policies/impatient.ts", isPlayed: true, ending: "crash" },
  ],
  commits: [
    {
      subject: "Mend the crash in a shop that is sold out",
      edits: [["game.ts", "const ware = WARES[shop.sold];", "const ware = WARES[shop.sold];\n    if (!ware) return;"]],
    },
    {
      subject: "Speed up the guards",
      edits: [["game.ts", "GUARD_SPEED = 2.5", "GUARD_SPEED = 3"]],
    },
    {
      subject: "Run a little faster",
      edits: [["game.ts", "const SPEED = 7;", "const SPEED = 7.4;"]],
    },
    {
      subject: "Move the first spikes away from the start",
      edits: [["game.ts", "#####   o   ^^  ", "#####   o  ^^   "]],
    },
    {
      subject: "Raise the shop's prices, and give a discount for the silver key",
      edits: [
        ["game.ts", "price: 2", "price: 5"],
        ["game.ts", "price: 1", "price: 4"],
        ["game.ts", "const MAX_HP", "const DISCOUNT = 2;\nconst MAX_HP"],
        [
          "game.ts",
          "if (bag.coins < ware.price) return;",
          "const price = bag.silver ? ware.price - DISCOUNT : ware.price;\n    if (bag.coins < price) return;",
        ],
        ["game.ts", "bag.coins -= ware.price;", "bag.coins -= price;"],
      ],
      bug: {
        what: "the shop checks the lower price and charges the full one, so the player can end in debt",
        edits: [["game.ts", "bag.coins -= price;", "bag.coins -= ware.price;"]],
      },
    },
    {
      subject: "Make the jump snappier",
      edits: [
        ["game.ts", "JUMP_SPEED = 19", "JUMP_SPEED = 21"],
        ["game.ts", "GRAVITY = 50", "GRAVITY = 58"],
      ],
    },
    {
      subject: "Rename Bag to Inventory",
      edits: [
        ["game.ts", "Bag", "Inventory"],
        ["policies/win.ts", "Bag", "Inventory"],
      ],
    },
    {
      subject: "Give more health, and let guards and hearts count double",
      edits: [
        ["game.ts", "MAX_HP = 3", "MAX_HP = 5"],
        ["game.ts", "GUARD_DAMAGE = 1", "GUARD_DAMAGE = 2"],
        ["game.ts", "HEART_HEALS = 1", "HEART_HEALS = 2"],
      ],
    },
    {
      subject: "Move the upper platform and the gold key to the right",
      edits: [
        ["game.ts", "o           ###         o", "o            ###        o"],
        ["game.ts", '"# g   ', '"#   g '],
      ],
    },
    {
      subject: "Post a guard in the throne room",
      edits: [
        [
          "game.ts",
          "Guard({ from: 7, to: 15 }));",
          "Guard({ from: 7, to: 15 }));\n  world.spawn(Position({ x: 48, y: 7 }), Guard({ from: 48, to: 54 }));",
        ],
      ],
    },
    {
      subject: "Slow the player down after the playtest",
      edits: [["game.ts", "const SPEED = 7.4;", "const SPEED = 6.6;"]],
    },
  ],
};
