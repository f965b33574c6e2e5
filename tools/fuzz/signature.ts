/** Tells failures apart. One bug has one signature, whichever entity, value or tick it meets. */
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import type { Failure } from "../../src/replay/shrink/examiner.ts";

const ENGINE = fileURLToPath(new URL("../../src/", import.meta.url));
const PLACE = /^\s+at (?:.*? \()?(.+:\d+:\d+)\)?$/;
/** The place that threw and its caller, so that the users of one assertion function stay apart. */
const PLACES = 2;
const VALUE = /"[^"]*"|'[^']*'|-?(?:\d[\w.+-]*|Infinity)|\b(?:NaN|true|false|null|undefined)\b/g;

export function signatureOf(failure: Failure): string {
  switch (failure.kind) {
    case "invariant":
      return JSON.stringify([failure.kind, failure.name]);
    case "nan":
      // The component and the field, without the keys within a `json` value.
      return JSON.stringify([failure.kind, failure.system, failure.path.split(/[.[]/, 2)]);
    case "crash": {
      // A stack overflows wherever it happens to be.
      const places = failure.message.includes("call stack size") ? [] : placesIn(failure.stack ?? "");
      const what = places.length > 0 ? places : failure.message.replace(VALUE, "#");
      return JSON.stringify([failure.kind, failure.system, what]);
    }
  }
}

function placesIn(stack: string): string[] {
  const places = stack.split("\n").flatMap((line) => PLACE.exec(line)?.[1] ?? []);
  // Whatever called the schedule is the tool, and differs from task to task.
  const schedule = places.findIndex((place) => place.startsWith(ENGINE) && place.includes("run-systems"));
  const own = places
    .slice(0, schedule < 0 ? undefined : schedule)
    .filter((place) => isAbsolute(place) && !place.startsWith(ENGINE));
  return [...new Set(own)].slice(0, PLACES);
}
