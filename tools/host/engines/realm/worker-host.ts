/** Runs in a browser's worker. It beats into memory that it shares with its page, which stays free to read it. */
import { answerRequest } from "./protocol.ts";

export interface WorkerJob {
  readonly bundleUrl: string;
  readonly request: string;
  /** The count of beats, the tick, and the index of the system among those announced. */
  readonly pulse: Int32Array;
}

export type WorkerMessage = { readonly system: string } | { readonly answer: string };

const send: (message: WorkerMessage) => void = postMessage.bind(self);

// Every line would cross the debugging connection, and hold up the beats behind it.
for (const method of Object.keys(console)) Object.assign(console, { [method]: () => {} });

self.onmessage = async ({ data: { bundleUrl, request, pulse } }: MessageEvent<WorkerJob>) => {
  const indexes = new Map<string, number>();
  function beat(system: string, tick: number): void {
    if (!indexes.has(system)) {
      indexes.set(system, indexes.size);
      send({ system });
    }
    Atomics.store(pulse, 1, tick);
    Atomics.store(pulse, 2, indexes.get(system) as number);
    Atomics.add(pulse, 0, 1);
  }
  send({ answer: await answerRequest(bundleUrl, request, beat) });
};
