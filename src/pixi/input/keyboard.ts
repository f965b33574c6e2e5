/** Reports the keys that are meant for the game: not typing, not the page's own controls, not browser shortcuts. */

const MODIFIERS = ["Control", "Alt", "Meta"];
const TEXT_FIELDS = "input, textarea, select";
const CONTROLS = "button, summary, a[href]";

export interface ButtonSink {
  set(source: string, isDown: boolean): void;
  isBound(source: string): boolean;
}

/** Whether a key press belongs to the element that has the focus. */
export function isForPage(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return false;
  const activates = (event.key === " " || event.key === "Enter") && target.matches(CONTROLS);
  return activates || target.isContentEditable || target.matches(TEXT_FIELDS);
}

export function listenToKeyboard(sink: ButtonSink, signal: AbortSignal): void {
  const keys = new Set<string>();
  /** A modifier that the game binds is one of its buttons, and makes no shortcut. */
  const isShortcut = (event: KeyboardEvent): boolean =>
    MODIFIERS.some(
      (modifier) =>
        event.getModifierState(modifier) && !sink.isBound(`${modifier}Left`) && !sink.isBound(`${modifier}Right`),
    );

  function onDown(event: KeyboardEvent): void {
    if (isForPage(event) || isShortcut(event)) return;
    if (sink.isBound(event.code)) event.preventDefault();
    keys.add(event.code);
    sink.set(event.code, true);
  }
  function onUp({ code, key }: KeyboardEvent): void {
    // macOS reports no release of a key that is let go while Command is down.
    for (const released of key === "Meta" ? keys : [code]) {
      keys.delete(released);
      sink.set(released, false);
    }
  }
  window.addEventListener("keydown", onDown, { signal });
  // Captured, so that nothing on the page can swallow a release.
  window.addEventListener("keyup", onUp, { signal, capture: true });
}
