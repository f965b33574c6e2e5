/** Runs in a browser's page. It is sent there as text, so it can use nothing from outside its own body. */
import type { Beat } from "../../processes/heartbeat.ts";
import type { WorkerJob, WorkerMessage } from "./worker-host.ts";

declare function reportBeat(beat: Beat): Promise<void>;

/** Gives the JSON of what the run reported. */
export async function runInWorker(host: string, bundle: string, request: string): Promise<string> {
  const REPORT_MS = 50;
  const urls = [host, bundle].map((code) => URL.createObjectURL(new Blob([code], { type: "text/javascript" })));
  const worker = new Worker(urls[0], { type: "module" });
  const pulse = new Int32Array(new SharedArrayBuffer(3 * Int32Array.BYTES_PER_ELEMENT));
  const systems: string[] = [];
  const reporter = setInterval(() => {
    const [count, tick, system] = pulse;
    if (count > 0) reportBeat({ count, tick, system: systems[system] });
  }, REPORT_MS);
  const answer = await new Promise<string>((resolve) => {
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) =>
      "answer" in data ? resolve(data.answer) : systems.push(data.system);
    worker.onerror = ({ message }) =>
      resolve(JSON.stringify({ reason: `ended its worker (${message ?? "it did not start"})` }));
    worker.postMessage({ bundleUrl: urls[1], request, pulse } satisfies WorkerJob);
  });
  clearInterval(reporter);
  worker.terminate();
  for (const url of urls) URL.revokeObjectURL(url);
  return answer;
}
