/** Tells failures apart. One bug has one signature, whichever entity, value or tick it meets. */
import { isAbsolute } from "node:path";
import type { Fault } from "../../../src/replay/internal.ts";
import { framesOf, gameFrames, placesOf } from "../terminal/stack.ts";

/** The place that threw and its caller, so that the users of one assertion function stay apart. */
const PLACES = 2;
const VALUE = /"[^"]*"|'[^']*'|-?(?:\d[\w.+-]*|Infinity)|\b(?:NaN|true|false|null|undefined)\b/g;

export function signatureOf(fault: Fault): string {
  switch (fault.kind) {
    case "stopped":
      return JSON.stringify([fault.kind, fault.reason.replace(VALUE, "#"), fault.system]);
    case "invariant":
      return JSON.stringify([fault.kind, fault.name]);
    case "nan":
      // The component and the field, without the keys within a `json` value.
      return JSON.stringify([fault.kind, fault.system, fault.path.split(/[.[]/, 2)]);
    case "crash": {
      // A stack overflows wherever it happens to be.
      const places = fault.message.includes("call stack size") ? [] : placesIn(fault.stack ?? "");
      const what = places.length > 0 ? places : fault.message.replace(VALUE, "#");
      return JSON.stringify([fault.kind, fault.system, what]);
    }
  }
}

function placesIn(stack: string): string[] {
  const own = placesOf(gameFrames(framesOf(stack))).filter((place) => isAbsolute(place));
  return [...new Set(own)].slice(0, PLACES);
}
