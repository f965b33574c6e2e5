/** The overlay's look. It is adopted by a shadow root, so neither the page's styles nor its security policy affect it. */
export const STYLES = `
:host { all: initial; position: absolute; inset: 0; pointer-events: none; container-type: size; }
* { box-sizing: border-box; }
[hidden] { display: none !important; }
section {
  position: absolute; top: 8px; right: 8px; width: 272px; max-height: calc(100% - 16px); overflow: auto;
  pointer-events: auto; color-scheme: dark; scrollbar-width: thin;
  border: 1px solid #ffffff24; border-radius: 8px; background: #0e121be6; color: #e4e9f2;
  font: 11px/1.5 ui-monospace, Menlo, Consolas, monospace; font-variant-numeric: tabular-nums;
}
:host(.docked) { display: block; position: static; container-type: normal; }
:host(.docked) section { position: static; width: auto; max-height: none; border: 0; border-radius: 0; background: none; padding: 6px; }
section > * { margin: 0; padding: 6px 10px; }
section > * + * { border-top: 1px solid #ffffff14; }
section > :empty { display: none; }
nav { display: flex; gap: 4px; align-items: center; }
button {
  min-width: 26px; height: 24px; padding: 0 8px; border: 0; border-radius: 5px;
  background: #ffffff17; color: inherit; font: inherit; cursor: pointer;
}
button:hover { background: #ffffff2e; }
button:focus-visible { outline: 2px solid #7dd3fc; }
button:first-child { width: 58px; }
button.paused { background: #fbbf24; color: #1a1405; }
output { min-width: 38px; text-align: center; }
.slower { margin-left: auto; }
dl { display: grid; grid-template-columns: fit-content(50%) 1fr; column-gap: 10px; }
dt, dd { margin: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
dt { color: #94a0b8; }
dd { text-align: right; }
.journal dt { text-align: right; }
.journal dd { text-align: left; color: #7dd3fc; }
@container (max-width: 480px) {
  section { top: 4px; right: 4px; width: 224px; max-height: calc(100% - 8px); font-size: 10px; line-height: 1.35; }
  section > * { padding: 4px 6px; }
  button { padding: 0 5px; }
  button:first-child { width: 50px; }
  .journal > :nth-child(n + 7) { display: none; }
}`;
