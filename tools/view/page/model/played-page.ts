/** One play of a page by the command, and the game that gives its results back, so that the viewer can step it at once. */
import type { Game } from "../../../../src/core/index.ts";
import type { PageInput, PageSetting, TickResult } from "../../../../src/pixi/page/protocol.ts";
import { definePageGame, type Tab } from "../../../host/page-runs/page-game.ts";

export interface PlayedPage {
  readonly id: string;
  readonly hasObserve: boolean;
  /** The one that played it. */
  readonly browser: string;
  readonly seed: number;
  readonly setting: PageSetting;
  /** From tick 0. */
  readonly ticks: readonly { readonly inputs: readonly PageInput[]; readonly result: TickResult }[];
  /** The line of the error that ended it. */
  readonly crashedAt?: string;
  /** What it used that a replay does not control, in words. */
  readonly caveats: readonly string[];
}

export interface Thumbnail {
  readonly tick: number;
  /** In base64. */
  readonly png: string;
}

export function gameOf({ id, hasObserve, ticks }: PlayedPage): Game {
  function open(): Tab {
    let tick = 0;
    const tab = {
      result: ticks[0].result,
      tick(inputs: readonly PageInput[]): void {
        const next = ticks.at(++tick);
        if (!next || JSON.stringify(inputs) !== JSON.stringify(next.inputs))
          throw new Error(`the page was not played with this input at tick ${tick}`);
        tab.result = next.result;
      },
      close() {},
    };
    return tab;
  }
  return definePageGame({ id, hasObserve, open });
}
