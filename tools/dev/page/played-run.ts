/** What passes between the recorder in a page and the dev server. */
import {
  OWN_PATH,
  type PageInput,
  type PageSetting,
  type PageStart,
  type TickResult,
} from "../../../src/pixi/page/protocol.ts";

export const RECORDER_SCRIPT = `${OWN_PATH}record.js`;
export const SAVE_PATH = `${OWN_PATH}save`;

export interface RecorderStart extends PageStart {
  /** The replay's seed, from which the page's is drawn. */
  readonly runSeed: number;
  /** Of the notices. */
  readonly styles: string;
}

export interface PlayedRun {
  readonly seed: number;
  readonly setting: PageSetting;
  readonly recordedOn: string;
  /** From tick 0, which has no input. */
  readonly ticks: readonly { readonly inputs: readonly PageInput[]; readonly result: TickResult }[];
}

export interface SavedRun {
  /** Absent if the run was refused. */
  readonly file?: string;
  /** What the file holds, or why there is none. */
  readonly detail: string;
  readonly warnings: readonly string[];
  /** Of the replay's last tick, in base64. */
  readonly png?: string;
}
