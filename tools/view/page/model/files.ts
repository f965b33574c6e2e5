/** Replays in and out of the page. A file that cannot be opened leaves the open one exactly as it was. */
import type { Game, Result } from "../../../../src/core/index.ts";
import { download } from "../../../../src/pixi/host/index.ts";
import { decodeReplay, encodeReplay, type Replay } from "../../../../src/replay/index.ts";
import { cutReplay, MAX_FILE_LENGTH, openTimeline, type Timeline } from "../../../../src/replay/internal.ts";
import { fail, messageOf, unwrap } from "../../../../src/values/internal.ts";
import { inSlices } from "./slices.ts";
import type { Viewer } from "./viewer.ts";

export interface ReplayFile {
  readonly name: string;
  readonly text: string;
}

export function readTimeline(game: Game, text: string): Result<Timeline> {
  const replay = decodeReplay(text);
  return replay.ok ? openTimeline(game, replay.value) : replay;
}

export async function openFile(viewer: Viewer, file: File): Promise<void> {
  try {
    if (viewer.page) fail("bad-call", "the command must play a page's replay first; run ticktape view on that file");
    if (file.size > MAX_FILE_LENGTH) fail("bad-replay", `it is over the limit of ${MAX_FILE_LENGTH >> 20} MB`);
    const text = await file.text();
    if (viewer.playhead.branch) fail("bad-call", "save or discard your branch first");
    viewer.open(file.name, unwrap(readTimeline(viewer.playhead.cursor.sim.game, text)));
  } catch (error) {
    viewer.complain(`Cannot open ${file.name}: ${messageOf(error)}`);
  }
}

export function listenForDrops(viewer: Viewer): void {
  window.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    viewer.choose({ isDropping: true });
  });
  window.addEventListener("dragleave", (event) => event.relatedTarget || viewer.choose({ isDropping: false }));
  window.addEventListener("drop", (event) => {
    const files = event.dataTransfer?.files;
    viewer.choose({ isDropping: false });
    if (!files?.length) return;
    event.preventDefault();
    if (files.length === 1) openFile(viewer, files[0]);
    else viewer.complain("Drop one replay at a time.");
  });
}

export async function saveCut(viewer: Viewer): Promise<void> {
  const { name, timeline, choices } = viewer;
  if (!choices.range) {
    viewer.choose({ notice: { text: "Mark a range first, with I and O or by dragging with Shift." } });
    return;
  }
  const [from, to] = choices.range;
  viewer.choose({ notice: { text: "Cutting…", stays: true } });
  try {
    save(viewer, name, `${from}-${to}`, await inSlices(cutReplay(timeline, from, to, navigator.userAgent)));
  } catch (error) {
    viewer.complain(`Cannot cut: ${messageOf(error)}`);
  }
}

export function saveBranch(viewer: Viewer): void {
  if (!viewer.playhead.hasPlayedBranch) return;
  const label = `branch-${viewer.playhead.branch?.from}`;
  save(viewer, viewer.name, label, viewer.playhead.endBranch());
}

export function discardBranch({ playhead }: Viewer): void {
  if (!playhead.branch) return;
  playhead.driver.pause();
  if (!playhead.hasPlayedBranch || confirm("Discard your branch? It has not been saved.")) playhead.endBranch();
}

/** Has the browser ask before a reload or a closed tab takes a branch with it. */
export function guardBranch({ playhead }: Viewer): void {
  window.addEventListener("beforeunload", (event) => {
    if (!playhead.hasPlayedBranch) return;
    playhead.driver.pause();
    event.preventDefault();
  });
}

function save(viewer: Viewer, source: string, label: string, replay: Replay): void {
  const stem = source.replace(/(\.replay)?\.json$/, "").replace(/[^\p{L}\p{N}_-]+/gu, "-");
  const name = `${stem}-${label}.replay.json`;
  download(name, encodeReplay(replay));
  viewer.choose({ notice: { text: `Downloaded ${name}` } });
}
