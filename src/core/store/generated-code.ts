/** The store's one door to generated code. Whatever uses it has another way to the same results. */

import { attempt } from "../../values/internal.ts";

/** False where a content security policy forbids it. Asked once, because a browser reports every refusal. */
export const CAN_GENERATE = attempt(() => compile([], "")).ok;

/** A stack calls the code `ticktape:generated`, wherever this module was bundled. */
export function compile<Result>(parameters: readonly string[], source: string): (...args: unknown[]) => Result {
  // ticktape-allow global: the store builds the source itself, and writes names into it only as string literals
  return new Function(...parameters, `${source}\n//# sourceURL=ticktape:generated`) as (...args: unknown[]) => Result;
}
