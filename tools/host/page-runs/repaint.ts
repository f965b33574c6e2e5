/**
 * A run that nobody looks at skips rasterising. If its page then reads pixels that the recording has no answer for, that
 * tick's result is dropped, and the run is made again with paint.
 */
import type { TickRequest } from "../../../src/pixi/page/protocol.ts";
import type { LiveTab, OpenLive } from "./page-runs.ts";

export function paintingWhenRead(open: OpenLive): OpenLive {
  /** Later runs of the same page are likely to read too. */
  let reads = false;
  return (seed, setting, paints, shownTick) => {
    let tab = reads ? open(seed, setting, true) : open(seed, setting, paints, shownTick);
    const requests: TickRequest[] = [];
    function again(): LiveTab["opened"] {
      reads = true;
      tab.close();
      tab = open(seed, setting, true);
      return requests.reduce((_, request, index) => tab.tick(request, index + 1), tab.opened);
    }
    return {
      opened: tab.opened.needsPaint ? again() : tab.opened,
      tick(request, tick) {
        requests.push(request);
        const result = tab.tick(request, tick);
        return result.needsPaint ? again() : result;
      },
      picture: () => tab.picture(),
      close: () => tab.close(),
    };
  };
}
