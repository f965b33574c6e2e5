/** How the dev page's buttons behave: each acts once, answers to its key, and leaves the keyboard to the game. */
import { byId } from "./notices.ts";

export function wireButtons(): void {
  function onKey(event: KeyboardEvent): void {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const button = [...document.querySelectorAll("button")].find((one) => one.ariaKeyShortcuts === event.key);
    if (!button) return;
    event.preventDefault();
    if (button.closest("[inert]")) return;
    if (!event.repeat || button.matches(".step")) button.click();
  }
  function onClick(event: MouseEvent): void {
    const button = (event.target as Element).closest("button");
    // A detail of 0 is the keyboard.
    if (!button || event.detail === 0) return;
    // With the focus, it would take the game's next Space or Enter.
    button.blur();
    if (event.detail === 1) return;
    event.preventDefault();
    event.stopPropagation();
  }
  window.addEventListener("keydown", onKey);
  for (const id of ["panel", "notices"]) byId(id).addEventListener("click", onClick, { capture: true });
}

export function onSubmit(id: string, act: () => void): void {
  byId(id).onsubmit = (event) => {
    event.preventDefault();
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    act();
  };
}
