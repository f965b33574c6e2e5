/** The browser's own means, taken before the page's script or ours replaces them. */

export const native = {
  setTimeout: setTimeout.bind(window),
  requestAnimationFrame: requestAnimationFrame.bind(window),
  now: performance.now.bind(performance),
  fetch: fetch.bind(window),
  json: Function.prototype.call.bind(Response.prototype.json) as <T>(response: Response) => Promise<T>,
  WebSocket,
  listen: Function.prototype.call.bind(EventTarget.prototype.addEventListener) as <E extends Event>(
    target: EventTarget,
    type: string,
    listener: (event: E) => void,
    options?: AddEventListenerOptions,
  ) => void,
};

const { port1, port2 } = new MessageChannel();
const post = port2.postMessage.bind(port2);
const waiting: (() => void)[] = [];
port1.onmessage = () => waiting.shift()?.();

/** Settles in a task of its own, by when every promise that was ready has run. A timer would wait for milliseconds. */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    waiting.push(resolve);
    post(0);
  });
}
