/** In a game's process: what a page's run met beside its state, for the file that is written of it and for its report. */
import type { Game, JsonObject } from "../../../src/core/index.ts";
import { hashText, toHex } from "../../../src/core/internal.ts";
import { CHANNELS } from "../../../src/pixi/page/protocol.ts";
import { makeFixture, type Replay, type ReplayInputs } from "../../../src/replay/index.ts";
import { checkInputs, Playback, rerunReplay } from "../../../src/replay/internal.ts";
import { type FieldValues, toPortable, unwrap } from "../../../src/values/internal.ts";
import type { PageFacts, UncontrolledUse } from "../terminal/page-lines.ts";
import { located } from "../terminal/stack.ts";
import { isPageGame, PICTURE, STATE } from "./page-game.ts";
import { type PageRun, pageRuns } from "./page-runs.ts";

/** `makeFixture`, for every command that writes a replay. A page's also gets its answers, its browser and its looks. */
export function fixtureOf(game: Game, replay: Replay): Replay {
  if (!isPageGame(game)) return makeFixture(game, replay);
  const inputs = withAnswers(game, replay);
  // The config is part of every tick's hash.
  const fixture = makeFixture(game, (inputs !== replay && rerunReplay(game, inputs).replay) || replay);
  const summary = fixture.summary && { ...fixture.summary, diagnostics: looksOf(game, fixture) };
  return { ...fixture, summary, recordedOn: pageRuns.browser };
}

/** With an answer to each question that the run asks, and to no other. It is the same object if it has just those. */
export function withAnswers<Inputs extends ReplayInputs>(game: Game, inputs: Inputs): Inputs {
  new Playback(unwrap(checkInputs(game, inputs))).finish();
  const { asked, unanswered, unused } = questionsOfLatest();
  if (unanswered.length + unused === 0) return inputs;
  return { ...inputs, config: { ...inputs.config, ...(toPortable({ answers: asked }) as FieldValues) } };
}

/** Of the run that was played last, which was of this replay. Nothing, unless the game is a page. */
export function factsOf(game: Game, replay: Replay): PageFacts | undefined {
  if (!isPageGame(game)) return undefined;
  const { unanswered, unused } = questionsOfLatest();
  const recorded = replay.summary?.diagnostics ?? {};
  const looks = Object.entries(looksOf(game, replay));
  const [first, ...later] = latest().ticks.map(({ result }) => result);
  return {
    browser: pageRuns.browser,
    hasObserve: hasObserve(game),
    isStill: hasObserve(game)
      ? later.every(({ observed }) => Bun.deepEquals(observed, first.observed))
      : later.every(({ digests }) => Object.values(digests).join("") === ""),
    otherLooks: looks.flatMap(([name, digest]) => (name in recorded && recorded[name] !== digest ? name : [])),
    unanswered,
    unusedAnswers: unused,
    uncontrolled: uncontrolledUses(),
  };
}

/** Of the run that was played last. */
export function uncontrolledUses(): UncontrolledUse[] {
  const ticks = pageRuns.latest?.ticks ?? [];
  return ticks.flatMap(({ result }, tick) => result.uncontrolled?.map((use) => located({ ...use, tick })) ?? []);
}

export function hasObserve({ externals }: Game): boolean {
  return externals.some(({ name }) => name === STATE);
}

function latest(): PageRun {
  return pageRuns.latest as PageRun;
}

function questionsOfLatest(): { asked: JsonObject; unanswered: string[]; unused: number } {
  const { ticks, setting } = latest();
  const asked = Object.fromEntries(ticks.flatMap((tick) => Object.entries(tick.asked)));
  const unanswered = Object.keys(asked).filter((question) => !Object.hasOwn(setting.answers, question));
  const unused = Object.keys(setting.answers).filter((question) => !Object.hasOwn(asked, question)).length;
  return { asked, unanswered, unused };
}

/** Where `observe` decides, the picture is in no hash. The summary has one digest of each of its parts, for the whole run. */
function looksOf(game: Game, { length }: Replay): Record<string, string> {
  if (!hasObserve(game)) return {};
  const digests = latest()
    .ticks.slice(0, length + 1)
    .map(({ result }) => result.digests);
  return Object.fromEntries(
    CHANNELS.map((channel) => [`${PICTURE}.${channel}`, toHex(hashText(digests.map((all) => all[channel]).join()))]),
  );
}
