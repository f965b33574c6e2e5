/** What a game's process asks of the command that holds the browsers. */
import type { PageSetting, TickRequest, TickResult } from "../../../src/pixi/page/protocol.ts";
import type { BrowserSettings } from "../engines/find-browser.ts";

/** Every path is absolute. */
export interface PageFiles extends BrowserSettings {
  readonly page: string;
  readonly observe?: string;
  /** Nothing outside this folder is served. */
  readonly root: string;
}

export interface Opening {
  readonly files: PageFiles;
  readonly seed: number;
  readonly setting: PageSetting;
  /** Whether draws reach the screen, so that a picture can be taken. */
  readonly paints: boolean;
  /** The only tick whose picture is wanted, if there is just one. */
  readonly shownTick?: number;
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
