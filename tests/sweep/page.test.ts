import { expect, test } from "bun:test";
import { reportOf } from "../../src/bots/sweep/report.ts";
import { sweepHtml } from "../../tools/sweep/page.ts";
import { sweepLines } from "../../tools/sweep/report.ts";
import { testIn } from "../support/browsers.ts";
import { openBrowser } from "../support/open-browser.ts";

const CAUSES = [
  "frozen in the long night",
  "eaten by wolves",
  "missed the last ship",
  "fell through the ice",
  "starved",
];
const PHASES = ["the northern forest", "the great glacier", "the windy ridge", "the far shore", "the harbour"];
const plan = {
  game: { id: "trek", version: 1 },
  levels: ["the-longest-portage"],
  policies: ["honest"],
  cohorts: ["baseline"],
  seeds: 7,
  config: {},
  settings: { samples: 5, depth: 1, risk: 0, patience: 20, budget: 50_000, agentSeed: 0, maxDecisions: 2000 },
  flagAt: 0.02,
  minWinRate: null,
};
const played = [0, 1, 2, 3, 4, 0, 1].map((at) => ({
  result: "loss",
  cause: CAUSES[at],
  phase: PHASES[at],
  decisions: 1,
  turns: 1,
}));

test("the page and the text name what --config changed, and give tied levels one rank", () => {
  function wordsOf(config, results) {
    const games = results.map((result) => ({ ...played[0], result }));
    const report = reportOf(
      { ...plan, levels: ["a", "b", "c"], policies: ["honest", "random"], seeds: 1, config },
      games.flatMap((game) => [game, game]),
    );
    return [sweepHtml(report), sweepLines(report).join("\n")];
  }
  for (const words of wordsOf({ speed: 2 }, ["loss", "win", "win"])) {
    expect(words).toContain("with the config speed=2");
    // A command still needs the cohort's own name.
    expect(words.replace(/ticktape record.*/g, "")).not.toMatch(/baseline(?! \+ config)/);
    expect(words).toMatch(/easiest to hardest.*1\. b \(tied\).*1\. c \(tied\).*3\. a(?! \(tied)/s);
  }
  for (const words of wordsOf({}, ["win", "win", "win"])) expect(words).toContain("baseline, with every level tied");
});

for (const name of ["chromium", "firefox"]) {
  testIn(name)(
    `in ${name}, a sweep's page names ties, gives each name its own colour, and shows its last column`,
    async () => {
      const { browser, close } = await openBrowser(name);
      try {
        const page = await browser.newPage();
        await page.setViewport({ width: 1280, height: 800 });
        await page.setContent(sweepHtml(reportOf(plan, played)).replace("<details>", "<details open>"));
        expect(await page.$eval(".finding", ({ textContent }) => textContent)).toContain(
          `tied at 2 each: ${CAUSES[0]}, ${CAUSES[1]};`,
        );
        const colours = await page.$$eval(".pair .legend i", (keys) =>
          keys.map((key) => getComputedStyle(key).backgroundColor),
        );
        expect(new Set(colours).size).toBe(CAUSES.length + PHASES.length);
        expect(await page.$eval(".scroll", (box) => box.scrollWidth - box.clientWidth)).toBe(0);
      } finally {
        await close();
      }
    },
  );
}
