/** A value read from a running game, in the form that React's `useSyncExternalStore` and its likes take. */
import type { Frozen, Json } from "../../core/index.ts";
import { freezeJson, type Plain, toPortable } from "../../values/internal.ts";

export interface Selection<T> {
  /** Calls `listener` after each frame in which the value has changed, until the function that it returns is called. */
  readonly subscribe: (listener: () => void) => () => void;
  /** Frozen plain data, which is the same object for as long as it is equal. */
  readonly getSnapshot: () => Frozen<Plain<T>>;
}

export function select<T>(read: () => T, onFrame: (listener: () => void) => () => void): Selection<T> {
  let known: { readonly value: Json | undefined; readonly text: string | undefined } | undefined;
  function getSnapshot(): Frozen<Plain<T>> {
    const found = read();
    const value = found === undefined ? undefined : freezeJson(found, "the selected value");
    const text = value === undefined ? undefined : JSON.stringify(toPortable(value));
    if (!known || known.text !== text) known = { value, text };
    return known.value as Frozen<Plain<T>>;
  }
  function subscribe(listener: () => void): () => void {
    let told = getSnapshot();
    return onFrame(() => {
      const now = getSnapshot();
      if (Object.is(now, told)) return;
      told = now;
      listener();
    });
  }
  return { subscribe, getSnapshot };
}
