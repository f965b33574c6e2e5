/** A channel to the viewer that frames this page. It must be opened before the page's own channels are taken over. */
import type { FrameOrder, TickResult } from "./protocol.ts";

const { port1, port2 } = new MessageChannel();
const post = port1.postMessage.bind(port1);
// The server lets nothing but the viewer frame the page.
parent.postMessage("", "*", [port2]);

export const viewer = {
  obey: (_order: FrameOrder): unknown => undefined,
  answer: (results: readonly TickResult[]): void => post(JSON.stringify(results)),
};
port1.onmessage = ({ data }) => viewer.obey(data);
