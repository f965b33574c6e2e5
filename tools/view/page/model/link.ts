/** Keeps `#tick=n` in the address and the viewer's tick in step, both ways. */
import type { Viewer } from "./viewer.ts";

/** Browsers limit how often a page may replace its address. */
const PAUSE_MS = 300;

/** Returns what to call in each frame. */
export function followLink(viewer: Viewer): () => void {
  const { playhead } = viewer;
  let known = location.hash;
  let writtenAtMs = 0;
  function read(): void {
    known = location.hash;
    const tick = /^#tick=(.*)$/.exec(known)?.[1];
    if (tick === undefined) return;
    if (playhead.branch) viewer.complain("Cannot follow the link: save or discard your branch first");
    else {
      if (!viewer.isLinkable) viewer.open(viewer.linked.name, viewer.linked.timeline);
      viewer.goTo(tick);
    }
  }
  read();
  return () => {
    if (location.hash !== known) read();
    const hash = viewer.isLinkable ? `#tick=${playhead.target}` : "";
    const isSteady = !playhead.branch && playhead.driver.paused && performance.now() - writtenAtMs >= PAUSE_MS;
    // Another file clears the address at once, since a link that is already there could not be followed.
    if (hash === known || (viewer.isLinkable && !isSteady)) return;
    history.replaceState(null, "", addressWith(hash));
    [known, writtenAtMs] = [hash, performance.now()];
  };
}

export async function copyLink(viewer: Viewer): Promise<void> {
  const link = addressWith(`#tick=${viewer.playhead.target}`);
  try {
    await navigator.clipboard.writeText(link);
    viewer.choose({ notice: { text: `Copied ${link}` } });
  } catch {
    viewer.choose({ notice: { text: `Copy this link: ${link}`, stays: true } });
  }
}

function addressWith(hash: string): string {
  return Object.assign(new URL(location.href), { hash }).href;
}
