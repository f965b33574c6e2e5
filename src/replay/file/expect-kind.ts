/** Saves and replays are both JSON, and get mixed up. A file of the wrong kind is named, with what it is good for. */
import { SNAPSHOT_FORMAT } from "../../core/internal.ts";
import { expectObject, fail } from "../../values/internal.ts";
import { REPLAY_FORMAT } from "./replay.ts";

const KINDS = {
  save: {
    format: SNAPSHOT_FORMAT,
    use: 'It holds one moment of a game: load it in the game, or with "Open a file" in `ticktape dev`',
  },
  replay: { format: REPLAY_FORMAT, use: "It holds the inputs of a run: watch it with `ticktape view <file>`" },
};

export function expectKind(data: unknown, wanted: keyof typeof KINDS): Record<string, unknown> {
  const file = expectObject(data, `a ${wanted}`);
  if (file.format === KINDS[wanted].format) return file;
  for (const [kind, { format, use }] of Object.entries(KINDS)) {
    if (file.format === format) fail("bad-value", `this is a ${kind}, not a ${wanted}. ${use}`);
  }
  return fail(
    "bad-value",
    `this is not a ${wanted}, but some other JSON, with ${file.format === undefined ? "no" : "another"} "format"; choose a file that ticktape wrote, such as *.${wanted}.json`,
  );
}
