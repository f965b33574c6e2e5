/** The shape of `ticktape.config.ts`. Its paths are relative to the folder that it is in. */
import * as z from "zod/mini";

const path = z.string().check(z.minLength(1));

export const configSchema = z.strictObject({
  /** Each `module` has a game as its default export. */
  games: z.optional(z.array(z.strictObject({ module: path }))),
  /** The folder of replays that CI checks. Default `fixtures/replays`. */
  fixtures: z.optional(path),
});

export type Config = z.infer<typeof configSchema>;
