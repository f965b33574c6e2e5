/** Tells when the browser takes the keyboard and the mouse for itself: it then reports no release, and no blur either. */

/** The elements that open a list or a picker of the browser's own. */
const PICKERS = "select, input:is([type=color], [type=file], [type^=date], [type=time], [type=month], [type=week])";

export function listenForInterruptions(onInterrupt: () => void, signal: AbortSignal): void {
  /** Only when every listener has run is it known whether the page has cancelled the menu or the drag. */
  function unlessCancelled(event: Event): void {
    setTimeout(() => event.defaultPrevented || signal.aborted || onInterrupt());
  }
  function onPress(event: Event): void {
    if (event.composedPath().some((node) => node instanceof Element && node.matches(PICKERS))) onInterrupt();
  }
  for (const type of ["contextmenu", "dragstart"])
    window.addEventListener(type, unlessCancelled, { signal, capture: true });
  window.addEventListener("mousedown", onPress, { signal, capture: true });
}
