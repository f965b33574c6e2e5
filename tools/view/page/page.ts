/** The viewer's page. Its parts are drawn as elements and text nodes, never from markup, so a replay's text stays text. */
import { h, render } from "preact";
import type { Game } from "../../../src/core/index.ts";
import type { Renderer } from "../../../src/pixi/host/index.ts";
import { guardBranch, listenForDrops, type ReplayFile, readTimeline } from "./model/files.ts";
import { followLink } from "./model/link.ts";
import type { PageFrame } from "./model/page-frame.ts";
import { listenForShortcuts } from "./model/shortcuts.ts";
import { type Finding, Viewer } from "./model/viewer.ts";
import { App } from "./ui/app.ts";

export interface Start {
  readonly game: Game;
  readonly renderer?: Renderer;
  readonly page?: PageFrame;
  readonly data: ReplayFile & { readonly finding: Finding };
}

export default function start({ game, renderer, page, data }: Start): void {
  const timeline = readTimeline(game, data.text);
  document.body.replaceChildren();
  if (!timeline.ok) {
    giveUp(`${data.name}: ${timeline.error.message}`);
    return;
  }
  const viewer = new Viewer(data.name, timeline.value, data.finding, renderer, page);
  const updateLink = followLink(viewer);
  listenForShortcuts(viewer);
  listenForDrops(viewer);
  guardBranch(viewer);

  function onFrame(): void {
    const obstacle = viewer.whyUntrusted();
    if (obstacle) {
      giveUp(obstacle);
      return;
    }
    requestAnimationFrame(onFrame);
    if (viewer.frame()) render(h(App, { viewer }), document.body);
    updateLink();
  }
  onFrame();
}

function giveUp(reason: string): void {
  render(h("p", { class: "empty", role: "alert" }, reason), document.body);
}
