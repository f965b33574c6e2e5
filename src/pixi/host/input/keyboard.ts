/**
 * Reports the keys that are meant for the game: not typing, not the page's own controls, not browser shortcuts. A key
 * whose release the browser may not report is let go.
 */

const SHORTCUT_MODIFIERS = ["Control", "Alt", "Meta"];
const MODIFIERS = [...SHORTCUT_MODIFIERS, "Shift"];
const FIELDS = "input, textarea, select";
/** The elements that use only some keys, and those keys. Any other field uses them all. */
const CONTROLS: readonly (readonly [selector: string, keys: RegExp])[] = [
  ["input[type=checkbox]", /^ $/],
  ["input[type=radio]", /^( |Arrow.+)$/],
  ["input[type=range]", /^(Arrow.+|Page.+|Home|End)$/],
  ["input:is([type=button], [type=submit], [type=reset], [type=image], [type=file], [type=color])", /^( |Enter)$/],
  ["button, summary, a[href]", /^( |Enter)$/],
];

export interface ButtonSink {
  set(source: string, isDown: boolean): void;
  isBound(source: string): boolean;
}

/** Whether a key press belongs to the element that has the focus. */
export function isForPage(event: KeyboardEvent): boolean {
  const [target] = event.composedPath();
  if (!(target instanceof HTMLElement)) return false;
  const keys = CONTROLS.find(([selector]) => target.matches(selector))?.[1];
  return target.isContentEditable || (keys ? keys.test(event.key) : target.matches(FIELDS));
}

/** Returns the function that lets go of every key. */
export function listenToKeyboard(sink: ButtonSink, signal: AbortSignal): () => void {
  /** The `key` of each `code` that is down. */
  const held = new Map<string, string>();
  /** A modifier that the game binds is one of its buttons, and makes no shortcut. */
  const isShortcut = (event: KeyboardEvent): boolean =>
    SHORTCUT_MODIFIERS.some(
      (modifier) =>
        event.getModifierState(modifier) && !sink.isBound(`${modifier}Left`) && !sink.isBound(`${modifier}Right`),
    );

  function release(isChosen: (key: string, code: string) => boolean): void {
    for (const [code, key] of held) {
      if (!isChosen(key, code)) continue;
      held.delete(code);
      sink.set(code, false);
    }
  }
  /** While Command is down, macOS reports the release of no key but a modifier. */
  const releaseUnderMeta = (): void => release((key) => !MODIFIERS.includes(key));

  function onDown(event: KeyboardEvent): void {
    if (event.key === "Meta" && isShortcut(event)) releaseUnderMeta();
    if (isForPage(event) || isShortcut(event)) return;
    if (sink.isBound(event.code)) event.preventDefault();
    held.set(event.code, event.key);
    sink.set(event.code, true);
  }
  function onUp(event: KeyboardEvent): void {
    if (event.key === "Meta") releaseUnderMeta();
    // Windows reports one release for both Shift keys.
    release((key, code) => code === event.code || (MODIFIERS.includes(key) && !event.getModifierState(key)));
  }
  window.addEventListener("keydown", onDown, { signal });
  // Captured, so that nothing on the page can swallow a release.
  window.addEventListener("keyup", onUp, { signal, capture: true });
  return () => release(() => true);
}
