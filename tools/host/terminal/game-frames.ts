/** The part of a stack that a game's author can act on. */
import { fileURLToPath } from "node:url";

const slashed = (path: string): string => path.replaceAll("\\", "/");

/** By their real places, since a game may have a `src/core` of its own. */
const OWN_FOLDERS = ["../../../src/", "../../"].map((folder) =>
  slashed(fileURLToPath(new URL(folder, import.meta.url))),
);

/** From the top down to the system, without ticktape's own frames. */
export function gameFrames(frames: readonly string[]): string[] {
  const schedule = frames.findIndex((frame) => frame.includes("run-systems"));
  return frames
    .slice(0, schedule < 0 ? undefined : schedule)
    .filter((frame) => !OWN_FOLDERS.some((folder) => slashed(frame).includes(folder)));
}
