/** Everything that a dev page and its server say to each other, as JSON over one WebSocket. */

export interface FixtureRequest {
  /** The text of a replay file. */
  readonly replay: string;
  /** Default: one made from the run, that no file has yet. */
  readonly name?: string;
  readonly overwrite?: boolean;
}

export type FixtureResult =
  | { readonly status: "saved"; readonly file: string; readonly summary: string }
  | { readonly status: "exists"; readonly file: string }
  | { readonly status: "refused"; readonly reason: string };

/** The answer carries the same `id`. */
export type PageMessage = { readonly type: "save-fixture"; readonly id: number } & FixtureRequest;

export type ServerMessage =
  | { readonly type: "built"; readonly version: string }
  | { readonly type: "broken"; readonly error: string }
  | { readonly type: "fixture"; readonly id: number; readonly result: FixtureResult }
  /** What the page sent was not a `PageMessage`. */
  | { readonly type: "refused"; readonly error: string };
