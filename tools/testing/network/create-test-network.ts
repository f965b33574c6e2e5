/** The real relay and the real client, on made-up lines and in made-up time. A seed decides all of it, and a minute takes milliseconds. */
import type { Game } from "../../../src/core/index.ts";
import { createRng } from "../../../src/core/internal.ts";
import type { MatchOptions } from "../../../src/net/index.ts";
import { completeLimits, Relay } from "../../../src/net/internal.ts";
import { expectObject, fail, refuse } from "../../../src/values/internal.ts";
import type { TestClient, TestNetwork, TestNetworkOptions } from "./network-api.ts";
import { TestLine } from "./test-line.ts";
import { Timeline } from "./wire.ts";

const FRAME_MS = 1000 / 60;
const PATIENCE_MS = 60_000;
const CONDITIONS = ["delayMs", "jitterMs", "stallsPerMinute", "dropsPerMinute"];

export function createTestNetwork(options: TestNetworkOptions = {}): TestNetwork {
  expectObject(options, "the options of createTestNetwork", ["seed", "limits", ...CONDITIONS]);
  const { seed = 1, limits, ...conditions } = options;
  for (const [name, value = 0] of Object.entries(conditions)) expectAmount(value, name);
  const rng = createRng(seed);
  const relay = new Relay(completeLimits(limits));
  const timeline = new Timeline();
  const lines: TestLine[] = [];
  let isCalm = false;
  let isRelayHeld = false;

  /** The relay is woken a few times in a frame, as a real one is whenever a frame is due. */
  function passFrame(beforeFrame?: () => void): void {
    for (let part = 0; part < 4; part++) {
      timeline.runTo(timeline.nowMs + FRAME_MS / 4);
      if (!isRelayHeld) relay.update(timeline.nowMs);
    }
    beforeFrame?.();
    for (const line of lines) {
      if (line.isAsleep) continue;
      if (line.hasJoined && !isCalm) line.suffer(FRAME_MS);
      if (line.hasJoined && (isCalm || !line.isHidden)) line.client.update();
      else line.client.pulse();
    }
  }

  function run(ms: number, beforeFrame?: () => void): void {
    expectAmount(ms, "the time to run for");
    for (let frames = Math.round(ms / FRAME_MS); frames > 0; frames--) passFrame(beforeFrame);
  }

  function runUntil(isDone: () => boolean, maxMs = PATIENCE_MS): void {
    const untilMs = timeline.nowMs + maxMs;
    while (!isDone()) {
      if (timeline.nowMs > untilMs)
        fail("bad-call", `the network of seed ${seed} has run for ${maxMs} ms, and is not done`);
      passFrame();
    }
  }

  function settle(): void {
    const live = (): TestLine[] => lines.filter(({ client }) => client.status !== "ended");
    const longestMs = Math.max(0, ...lines.map(({ conditions: { delayMs = 0, jitterMs = 0 } }) => delayMs + jitterMs));
    const isQuiet = ({ client, hasJoined, troubledUntilMs }: TestLine): boolean =>
      hasJoined &&
      client.status === "playing" &&
      client.play.isIdle &&
      timeline.nowMs > troubledUntilMs + longestMs + 600;
    isCalm = true;
    try {
      runUntil(() => live().every(isQuiet));
      // Long enough for the last action's block to be reported and, if it differs, looked into.
      run(1000 + 6 * longestMs);
      isRelayHeld = true;
      run(longestMs + FRAME_MS);
      runUntil(() => lines.every(({ hasJoined, client }) => !hasJoined || client.hasLeft || client.play.isCurrent));
    } finally {
      isCalm = isRelayHeld = false;
    }
  }

  return {
    get nowMs() {
      return timeline.nowMs;
    },
    join<G extends Game>(game: G, given: Partial<MatchOptions<G>> = {}) {
      const matchOptions = { room: "test", ...given } as MatchOptions;
      const line = new TestLine(game, matchOptions, relay, timeline, rng.fork(`client ${lines.length}`), conditions);
      lines.push(line);
      return line as unknown as TestClient<G>;
    },
    run,
    runUntil,
    settle,
  };
}

function expectAmount(value: unknown, place: string): void {
  if (typeof value !== "number" || !(value >= 0 && Number.isFinite(value)))
    refuse(place, "a number of at least 0", value);
}
