/** Runs in a browser's page. It is sent there as text, so it can use nothing from outside its own body. */
import type { WorkerJob, WorkerMessage } from "./worker-host.ts";

declare function reportBeat(bytes: number[]): Promise<void>;

/** Gives the JSON of what the run reported. */
export async function runInWorker(host: string, bundle: string, job: string): Promise<string> {
  const REPORT_MS = 50;
  const urls = [host, bundle].map((code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  const worker = new Worker(urls[0], { type: "module" });
  let beats: Uint8Array | undefined;
  const reporter = setInterval(() => beats && reportBeat([...beats]), REPORT_MS);
  const answer = await new Promise<string>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
      if (typeof data === "string") resolve(data);
      else beats = data;
    };
    worker.onerror = ({ message }) =>
      resolve(JSON.stringify({ reason: `ended its worker (${message ?? "it did not start"})` }));
    worker.postMessage({ bundleUrl: urls[1], job } satisfies WorkerJob);
  });
  clearInterval(reporter);
  worker.terminate();
  for (const url of urls) URL.revokeObjectURL(url);
  return answer;
}
