/** What two runs of a page show at the tick where they part: the first call that differs, and a file with both pictures. */
import { basename, join } from "node:path";
import { CHANNELS } from "../../../src/pixi/page/protocol.ts";
import type { Parting } from "../../../src/replay/internal.ts";
import { FAILURES_FOLDER, REPLAY_SUFFIX } from "../files/names.ts";
import { writeOutput } from "../files/write.ts";
import { STATE } from "../page-runs/page-game.ts";
import type { Shown } from "../page-runs/page-runs.ts";
import { pageOutput, reportHtml, section, text } from "../pages/report-page.ts";
import type { PageParting } from "../terminal/page-lines.ts";
import { number, shownPath, slug } from "../terminal/words.ts";

const PICTURES = pageOutput("diff", "a page of two pictures");
const STYLE = `body { max-width: none; } .pair { display: flex; gap: 1rem; } figure { flex: 1; margin: 0; }
img { width: 100%; border: 1px solid var(--rule); }`;

/** Whose pictures they are. They go into the project's folder of failures. */
export interface PicturesOf {
  readonly root: string;
  readonly file: string;
  readonly captions: readonly [string, string];
}

export function pageParting(
  { tick, differences }: Pick<Parting, "tick" | "differences">,
  [a, b]: readonly { shown?: Shown }[],
  of?: PicturesOf,
): PageParting {
  if (!a.shown || !b.shown) return {};
  const sides = [a.shown, b.shown];
  // Where `observe` decides, a call that differs may be only a change in looks.
  const channels = differences.some(({ path }) => path.startsWith(`${STATE}.`)) ? [] : CHANNELS;
  const [call] = channels.flatMap((channel) => {
    const [left, right] = sides.map(({ calls }) => calls?.[channel] ?? []);
    const index = (left.length > right.length ? left : right).findIndex((_, at) => left[at] !== right[at]);
    return index < 0 ? [] : { channel, index, a: left.at(index), b: right.at(index) };
  });
  return { call, pictures: of && writePictures(tick, sides, of) };
}

function writePictures(tick: number, sides: readonly Shown[], { root, file, captions }: PicturesOf): string {
  const figures = sides.map(
    ({ png }, side) =>
      `<figure><figcaption>${text(captions[side])}</figcaption><img alt="" src="data:image/png;base64,${png}"></figure>`,
  );
  const note = "The first tick at which the two runs differ. A change in state may not show yet.";
  const body = section(`Tick ${number(tick)}`, note, `<div class="pair">${figures.join("")}</div>`);
  const out = join(root, FAILURES_FOLDER, `${slug([shownPath(file).replace(REPLAY_SUFFIX, "")], 120)}.html`);
  writeOutput(out, reportHtml({ command: "diff", subject: basename(file), style: STYLE }, body), PICTURES);
  return shownPath(out);
}
