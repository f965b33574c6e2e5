/** The markup of the dev pages. It has no inline script or style, and a path in it stays text. */
import { isPage } from "../host/runner/task.ts";
import { shownPath } from "../host/terminal/words.ts";
import type { Build } from "./live-bundle.ts";
import type { NamedGame } from "./name-games.ts";
import { MAX_DELAY_MS, MAX_JITTER_MS } from "./page/messages.ts";
import { SHELL_SCRIPT, SHELL_STYLES } from "./shell-files.ts";

const { escapeHTML } = Bun;

export function indexHtml(games: readonly NamedGame[]): Blob {
  const cards = games.map(
    ({ name, module, renderer }) => `
      <li><a href="/games/${name}/">
        <strong>${name}</strong>
        <code>${escapeHTML(shownPath(module))}</code>
        <span>${renderer || isPage(module) ? "Play" : "No renderer yet"}</span>
      </a></li>`,
  );
  const edits = games.some(({ module }) => isPage(module))
    ? "After an edit, reload a game that is a page."
    : "Edit its code, and it carries on from the same tick.";
  return html(
    "Games",
    "",
    `<header><a class="brand" href="/">ticktape <span>dev</span></a></header>
    <main class="index">
      <h1>Games</h1>
      <p>Play one, and press <kbd>F8</kbd> to keep the run as a fixture. ${edits}</p>
      <ul>${cards.join("")}</ul>
    </main>`,
  );
}

export function gameHtml({ name }: NamedGame, { version, files }: Build): Blob {
  return html(
    name,
    `<meta name="build" content="${version}">
    ${files.has("page.css") ? '<link rel="stylesheet" href="page.css">' : ""}
    <script type="module" src="${SHELL_SCRIPT}"></script>`,
    `<header>
      <a class="brand" href="/">ticktape <span>dev</span></a>
      <h1>${name}</h1>
      <span id="seat"></span>
      <span id="agent" role="status" hidden>agent attached</span>
      <span id="connection" role="status">connecting</span>
      <div id="transport"></div>
    </header>
    <main class="play">
      <div id="view">
        <div id="state" hidden></div>
        <div id="stage"></div>
        <div id="waiting" role="status" hidden>
          <strong id="awaited"></strong>
          <p>If you see no other window, the browser may have blocked it. The link works in another browser too.</p>
          <a id="other-window" target="_blank"></a>
          <p>If that window shows a match that is over, press New match.</p>
        </div>
      </div>
      <div id="readings"></div>
      <aside id="panel">
        <section id="match" inert>
          <h2>Match</h2>
          <div id="desync" class="wide" role="alert" hidden>
            <strong id="desync-title"></strong>
            <p id="desync-text"></p>
            <button id="desync-replay">Download the replay</button>
          </div>
          ${slider("delayMs", "Delay, each way", MAX_DELAY_MS)}
          ${slider("jitterMs", "Jitter", MAX_JITTER_MS)}
          <p id="match-figures" class="wide">Not begun</p>
          <button id="new-match">New match</button>
          <button id="play-locally">Play locally</button>
          <p id="match-notes" class="wide"></p>
        </section>
        <form id="run" inert>
          <h2>Run</h2>
          <label>Seed <input id="seed" type="number" min="0" max="4294967295" required></label>
          <label>Level <select id="level"></select></label>
          <button id="restart">Restart</button>
          <button id="new-seed" type="button">New seed</button>
          <button id="second-player" type="button" class="wide">Open for a second player</button>
          <ul id="config" class="wide" aria-label="Config at a restart"></ul>
        </form>
        <form id="fixture" inert>
          <h2>Fixture</h2>
          <label class="wide">Name <input id="name" placeholder="from the outcome and seed" autocomplete="off" spellcheck="false"></label>
          <label class="wide">Also proves <input id="proves" placeholder="such as dash >= 2" title="It always proves its outcome and its levels. Put commas between claims." autocomplete="off" spellcheck="false"></label>
          <button id="save-fixture" class="wide primary" aria-keyshortcuts="F8">Save as fixture</button>
        </form>
        <section inert>
          <h2>Saves</h2>
          <button id="quick-save" aria-keyshortcuts="F4">Quick save</button>
          <button id="quick-load" aria-keyshortcuts="F9">Quick load</button>
          <button id="download-save">Download</button>
          <button id="open-save">Open a file…</button>
          <input id="save-file" type="file" accept=".json,application/json" hidden>
        </section>
        <section inert>
          <h2>Download a replay</h2>
          <button id="download-replay" class="wide">The whole run</button>
          <button id="download-report" class="wide">Bug report: the last 12 seconds</button>
        </section>
      </aside>
      <div id="notices" aria-live="polite"></div>
    </main>`,
  );
}

function slider(id: string, label: string, max: number): string {
  return `<label class="wide" for="${id}"><span>${label} <output id="${id}-value"></output></span><input id="${id}" type="range" max="${max}" step="5" autocomplete="off"></label>`;
}

function html(title: string, head: string, body: string): Blob {
  const text = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${title} · ticktape dev</title>
    <link rel="icon" href="data:,">
    <link rel="stylesheet" href="${SHELL_STYLES}">
    ${head}
  </head>
  <body>${body}</body>
</html>`;
  return new Blob([text], { type: "text/html;charset=utf-8" });
}
