/** The script for a page in the viewer's frame: the usual one, which takes its ticks from the viewer. */
// biome-ignore-all assist/source/organizeImports: the first two need the browser's own means, which the usual script replaces.
import { viewer } from "./viewer-link.ts";
import { playingMedia, setSpeakers } from "./speakers.ts";
import { loaded, page } from "./main.ts";
import { beforeCall, replaceConstructor } from "./patches.ts";
import type { TickResult } from "./protocol.ts";

// The page was not recorded in a frame.
Object.assign(window, { parent: window });

// No content security policy covers it, and the user's own browser is not sealed as a replay's is.
for (const name of ["RTCPeerConnection", "webkitRTCPeerConnection"])
  replaceConstructor(name, () => {
    throw new DOMException("ticktape lets a replay reach no other host", "NotAllowedError");
  });

beforeCall(HTMLMediaElement.prototype, "play", (media) => playingMedia.add(media));

viewer.obey = async ({ ticks, isHeard }) => {
  const results: TickResult[] = [];
  setSpeakers(isHeard, ticks.length > 0);
  for (const inputs of ticks) results.push(await page.runTick({ inputs }));
  viewer.answer(results);
};

void loaded.then(async () => viewer.answer([await page.open()]));
