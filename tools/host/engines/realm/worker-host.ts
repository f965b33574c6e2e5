/** Runs in a browser's worker. It beats into memory that it shares with its page, which stays free to read it. */
import { BEAT_BYTES } from "../../runner/beat.ts";
import { runBundle } from "./run-bundle.ts";

export interface WorkerJob {
  readonly bundleUrl: string;
  /** As JSON. */
  readonly job: string;
}

/** First the memory that it beats into, and then the JSON of its report. */
export type WorkerMessage = Uint8Array | string;

const send: (message: WorkerMessage) => void = postMessage.bind(self);

// Every line would cross the debugging connection, and hold up the beats behind it.
for (const method of Object.keys(console)) Object.assign(console, { [method]: () => {} });

self.onmessage = async ({ data: { bundleUrl, job } }: MessageEvent<WorkerJob>) => {
  const beats = new Uint8Array(new SharedArrayBuffer(BEAT_BYTES));
  send(beats);
  send(JSON.stringify(await runBundle(bundleUrl, JSON.parse(job), [beats])));
};
