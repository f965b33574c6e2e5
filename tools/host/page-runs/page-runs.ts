/**
 * In a game's process: the runs of a page. A play is dear, and each has a browser context of its own, so a task learns nothing
 * from playing the same input twice. A run therefore follows an earlier one of its task for as long as it can, and opens a
 * tab only when it parts from them all. Two tasks never share a run, so a verdict always has a play of its own.
 */
import type { JsonObject } from "../../../src/core/index.ts";
import type { PageInput, PageSetting, TickRequest, TickResult } from "../../../src/pixi/page/protocol.ts";
import type { PageSource, Tab } from "./page-game.ts";

const KEPT_RUNS = 32;

export interface PageRun {
  readonly seed: number;
  readonly setting: PageSetting;
  /** From tick 0. `asked` has the questions that the tick was the first to ask, with the answers that it got. */
  readonly ticks: { readonly inputs: readonly PageInput[]; readonly result: TickResult; readonly asked: JsonObject }[];
}

export interface Shown {
  readonly calls: TickResult["calls"];
  /** In base64. */
  readonly png: string;
}

export const pageRuns: {
  /** The browser's name and version, once one has played. */
  browser: string;
  /** The run that was begun last. */
  latest?: PageRun;
  /** Set it before a run. At that tick, `shown` gets the calls and the picture. */
  showTick?: number;
  shown?: Shown;
  /** Set it before a run. It is called after each tick, and may take its picture. */
  watch?: (tick: number, picture: () => string) => unknown;
} = { browser: "" };

/** A run in a browser. */
interface LiveTab {
  readonly opened: TickResult;
  tick(request: TickRequest, tick: number): TickResult;
  picture(): string;
  close(): void;
}

export type OpenLive = (seed: number, setting: PageSetting, paints: boolean, shownTick?: number) => LiveTab;

export function sharingRuns(openLive: OpenLive): PageSource["open"] {
  let played: PageRun[] = [];
  /**
   * A run that nobody looks at skips rasterising. If its page then reads pixels that the recording has no answer for, the
   * run is made again with paint. So are later ones, which are likely to read too.
   */
  let readsPixels = false;
  return (seed, setting): Tab => {
    const { showTick, watch } = pageRuns;
    const paints = showTick !== undefined || watch !== undefined;
    const run: PageRun = { seed, setting, ticks: [] };
    pageRuns.latest = run;
    let alike = paints ? [] : played.filter((other) => beginsAlike(run, other));
    let live: LiveTab | undefined;

    /** Plays the run so far in a new tab, and then `request`. It stops at a result that is void. */
    function playAnew(request: TickRequest): TickResult {
      live?.close();
      live = readsPixels
        ? openLive(seed, setting, true)
        : openLive(seed, setting, paints, watch ? undefined : showTick);
      played = [...new Set([run, ...played])].slice(0, KEPT_RUNS);
      const requests = [...run.ticks.map(({ inputs }) => ({ inputs })), request];
      let result = live.opened;
      for (let tick = 1; tick < requests.length && !result.needsPaint; tick++) result = live.tick(requests[tick], tick);
      return result;
    }

    function advance(inputs: readonly PageInput[], wantsChoices?: boolean): TickResult {
      const tick = run.ticks.length;
      alike = alike.filter(
        (other) => goesOnAlike(run, other, inputs) && (!wantsChoices || other.ticks[tick].result.choices),
      );
      if (alike.length > 0) {
        run.ticks.push(alike[0].ticks[tick]);
        return run.ticks[tick].result;
      }
      const request = { inputs, explain: tick === showTick, wantsChoices };
      let result = live ? live.tick(request, tick) : playAnew(request);
      readsPixels ||= result.needsPaint === true;
      if (result.needsPaint) result = playAnew(request);
      const { picture } = live as LiveTab;
      if (request.explain) pageRuns.shown = { calls: result.calls, png: picture() };
      watch?.(tick, picture);
      const reused = result.reused?.map((question) => [question, setting.answers[question]]) ?? [];
      run.ticks.push({ inputs, result, asked: { ...Object.fromEntries(reused), ...result.answers } });
      return result;
    }

    const tab = {
      result: advance([]),
      tick(inputs: readonly PageInput[], wantsChoices?: boolean): void {
        tab.result = advance(inputs, wantsChoices);
      },
      close: (): void => live?.close(),
    };
    return tab;
  };
}

function beginsAlike(a: PageRun, b: PageRun): boolean {
  return a.seed === b.seed && Bun.deepEquals({ ...a.setting, answers: null }, { ...b.setting, answers: null });
}

/** Whether `other` had these inputs in the next tick of `run`, and got the answers that `run` would. */
function goesOnAlike({ ticks, setting: { answers } }: PageRun, other: PageRun, inputs: readonly PageInput[]): boolean {
  const next = other.ticks.at(ticks.length);
  if (!next || !Bun.deepEquals(next.inputs, inputs)) return false;
  return Object.entries(next.asked).every(([question, answer]) =>
    Object.hasOwn(answers, question)
      ? Bun.deepEquals(answers[question], answer)
      : !Object.hasOwn(other.setting.answers, question),
  );
}
