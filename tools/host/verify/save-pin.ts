/** A pin is what `update` has accepted of a save fixture. It lies beside the save, which stays as its release wrote it. */
import { lstatSync } from "node:fs";
import stringify from "fast-json-stable-stringify";
import type { Snapshot } from "../../../src/core/index.ts";
import { checkSnapshot, hashText, SNAPSHOT_FORMAT, toHex } from "../../../src/core/internal.ts";
import { checkSnapshotLimits, layOut, parseJson } from "../../../src/replay/internal.ts";
import { expectArray, expectObject, expectText, messageOf, refuse } from "../../../src/values/internal.ts";
import { PIN_SUFFIX } from "../files/names.ts";
import { readText } from "../files/read.ts";
import { UsageError } from "../terminal/usage-error.ts";
import { command } from "../terminal/words.ts";

const PIN_FORMAT = "ticktape-pin";

export interface Pin {
  /** What the save loads as. */
  readonly state: Snapshot;
  /** What a new run starts with, and the save may lack. */
  readonly without: readonly string[];
}

export function pinText(save: Snapshot, { state, without }: Pin): string {
  return layOut({ ...state, format: PIN_FORMAT, save: digestOf(save), without });
}

/** One that was made for another save, or by a later version of the game, accepts nothing. Throws if it is damaged. */
export function readPin(file: string, save: Snapshot, version: number): Pin | undefined {
  const path = file + PIN_SUFFIX;
  if (!lstatSync(path, { throwIfNoEntry: false })) return undefined;
  try {
    const { save: digest, without, ...data } = expectObject(parseJson(readText(path)), "the pin");
    if (data.format !== PIN_FORMAT) refuse("its format", `"${PIN_FORMAT}"`, data.format);
    checkSnapshotLimits(data);
    const pin = {
      state: checkSnapshot({ ...data, format: SNAPSHOT_FORMAT }),
      without: expectArray(without, "without").map((line) => expectText(line, "a line of without")),
    };
    return expectText(digest, "save") === digestOf(save) && pin.state.game.version <= version ? pin : undefined;
  } catch (error) {
    const advice = `Restore it, or delete it and run: ${command("update", file)}`;
    throw new UsageError(`its pin, ${path}, cannot be read: ${messageOf(error)}. ${advice}`, { cause: error });
  }
}

function digestOf(save: Snapshot): string {
  return toHex(hashText(stringify(save)));
}
