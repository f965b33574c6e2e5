import { expect, test } from "bun:test";
import { fuzzRun } from "../../src/bots/internal.ts";
import { verifyReplay } from "../../src/replay/index.ts";
import { rerunReplay } from "../../src/replay/internal.ts";
import { factsOf, fixtureOf } from "../../tools/host/page-runs/page-facts.ts";
import { definePageGame } from "../../tools/host/page-runs/page-game.ts";
import { pageRuns, sharingRuns } from "../../tools/host/page-runs/page-runs.ts";
import { verifyLines } from "../../tools/host/verify/report.ts";
import { verifyAs } from "../../tools/host/verify/verify-file.ts";

const KEY = { type: "keydown", target: "", init: { code: "KeyA" } };

/** A page with no browser, as one task has it. Each key moves it by what the machine says to `question`. */
function fakePage({ question = "width", machine = 3, colour = "red", hasObserve = true } = {}) {
  const page = { plays: 0 };
  const open = sharingRuns((_, { answers }) => {
    page.plays++;
    let x = 0;
    const result = () => ({ digests: { draws: colour && `${colour} ${x}`, dom: "", sounds: "" }, observed: { x } });
    const news = question in answers ? { reused: [question] } : { answers: { [question]: machine } };
    return {
      opened: { ...result(), ...news },
      tick({ inputs, wantsChoices }) {
        x += inputs.length * (answers[question] ?? machine);
        return { ...result(), choices: wantsChoices ? [[KEY]] : undefined };
      },
      close() {},
    };
  });
  return Object.assign(page, { game: definePageGame({ id: "page:index.html", hasObserve, open }) });
}

function recorded(page = fakePage()) {
  const inputs = fuzzRun(page.game, { seed: 1, ticks: 60, isLegalOnly: true }).inputs();
  return fixtureOf(page.game, rerunReplay(page.game, inputs).replay);
}

function verified(options, replay) {
  const page = fakePage(options);
  const result = { ...verifyAs("a.json", page.game, replay), page: factsOf(page.game, replay) };
  return { ...result, plays: page.plays, words: verifyLines(result).join("\n") };
}

test("one play makes a fixture of a random run, with the answers that it got and the browser's name", () => {
  pageRuns.browser = "Lynx 2";
  const page = fakePage();
  const fixture = recorded(page);
  expect(fixture).toMatchObject({ config: { answers: { width: 3 } }, recordedOn: "Lynx 2" });
  expect(new Set(fixture.actions.map(({ payload }) => payload.init.code))).toEqual(new Set(["KeyA"]));
  expect(page.plays).toBe(1);
  expect(verified({ machine: 4 }, fixture)).toMatchObject({ ok: true, plays: 1, page: { unanswered: [] } });
});

test("a run with other inputs, answers or seed gets a play of its own, which catches up first", () => {
  const page = fakePage();
  const fixture = recorded(page);
  const others = [{ actions: fixture.actions.slice(0, -1) }, { config: { answers: { width: 4 } } }, { seed: 2 }];
  for (const [index, other] of others.entries()) {
    const { replay } = rerunReplay(page.game, { ...fixture, ...other });
    expect(page.plays).toBe(index + 2);
    expect(verifyReplay(fakePage().game, replay).ok).toBe(true);
  }
});

test("a pass says that it asked its own machine, and the next fixture has that answer in place of the unused one", () => {
  const fixture = recorded();
  const result = verified({ question: "height" }, fixture);
  expect(result).toMatchObject({ ok: true, page: { unanswered: ["height"], unusedAnswers: 1 } });
  expect(result.words).toContain("no answer to 1 question, such as height");
  const renewed = fixtureOf(fakePage({ question: "height" }).game, fixture);
  expect(renewed.config.answers).toEqual({ height: 3 });
  expect(verified({ question: "height", machine: 9 }, renewed).ok).toBe(true);
});

test("other looks pass only where observe decides, and a failure takes one play too", () => {
  const looks = verified({ colour: "blue" }, recorded());
  expect(looks).toMatchObject({ ok: true, words: expect.stringContaining("looks different, plays the same") });
  expect(verified({}, recorded()).words).not.toContain("looks different");
  const blind = recorded(fakePage({ hasObserve: false }));
  const failed = verified({ colour: "blue", hasObserve: false }, blind);
  expect(failed).toMatchObject({ ok: false, plays: 1, words: expect.stringContaining("Page.draws changed") });
  const added = verified({}, blind);
  expect(added).toMatchObject({ ok: false, words: expect.stringContaining("recorded with no observe") });
  expect(added.words).not.toMatch(/renamed|--refactor/);
});

test("a run in which nothing happens says so", () => {
  const blank = { hasObserve: false, colour: "" };
  expect(verified(blank, recorded(fakePage(blank))).words).toContain("no tick had a draw");
  expect(verified({}, recorded()).words).not.toContain("checks nothing");
  expect(verified({}, recorded(fakePage({ machine: 0 }))).words).toContain("checks nothing");
});

test("a run that reads skipped pixels is played again with paint, from its start, and so are later runs", () => {
  const tabs = [];
  const open = sharingRuns((_, __, paints) => {
    const tab = { paints, keys: [], isOpen: true };
    tabs.push(tab);
    const result = () => ({ observed: tab.keys.join(), needsPaint: !paints && tab.keys.includes(2) });
    return {
      opened: result(),
      tick: ({ inputs }) => tab.keys.push(inputs.length) && result(),
      close: () => (tab.isOpen = false),
    };
  });
  const run = open(1, { answers: {} });
  for (const inputs of [[KEY], [KEY, KEY], []]) run.tick(inputs);
  expect(run.result).toEqual({ observed: "1,2,0", needsPaint: false });
  open(2, { answers: {} });
  expect(tabs).toEqual([
    { paints: false, keys: [1, 2], isOpen: false },
    { paints: true, keys: [1, 2, 0], isOpen: true },
    { paints: true, keys: [], isOpen: true },
  ]);
});
