/** What a game's process asks of the command that holds the browsers. */
import type { PageStart, TickRequest, TickResult } from "../../../src/pixi/page/protocol.ts";
import type { BrowserSettings } from "../engines/find-browser.ts";
import type { SourceFiles } from "../site/source.ts";

export type PageFiles = SourceFiles & BrowserSettings;

export interface Opening extends Pick<PageStart, "seed" | "setting" | "paints" | "shownTick"> {
  readonly files: PageFiles;
}

export interface PageCalls {
  /** Starts the browser, if it is not running. Gives its name and version. */
  start(files: PageFiles): string;
  open(opening: Opening): { readonly tab: number; readonly result: TickResult };
  tick(request: TickRequest & { readonly tab: number }): TickResult;
  /** A PNG, in base64. */
  picture(tab: number): string;
  close(tab: number): undefined;
}

export type CallName = keyof PageCalls;

export type CallReply = { readonly value: unknown } | { readonly refusal: string };
