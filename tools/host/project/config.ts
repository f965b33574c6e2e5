/** The shape of `ticktape.config.ts`. Its paths are relative to the folder that it is in. */
import * as z from "zod/mini";

const path = z.string().check(z.minLength(1));

const zone = z.optional(z.array(path));

const check = z.strictObject({
  /** Folders, files or globs of simulation code. Default: `src`, or the whole project if there is none. */
  simulation: zone,
  /** Where the clock, the DOM and Pixi are allowed. It wins over `simulation`. Default: `src/pixi`. */
  quarantine: zone,
  /** Never read, even if imported. */
  ignore: zone,
  /** Turns rules on or off by name. All but `no-throw` are on by default. */
  rules: z.optional(z.record(z.string(), z.boolean())),
});

export const configSchema = z.strictObject({
  /** Each `module` has a game as its default export, and each `renderer` has its renderer. */
  games: z.optional(z.array(z.strictObject({ module: path, renderer: z.optional(path) }))),
  /** The folder of replays that CI checks. Default `fixtures/replays`. */
  fixtures: z.optional(path),
  check: z.optional(check),
  /** Where each browser is, if it is not on PATH. */
  browsers: z.optional(z.strictObject({ chromium: z.optional(path), firefox: z.optional(path) })),
});

export type Config = z.infer<typeof configSchema>;
export type CheckConfig = z.infer<typeof check>;
