/** Carries out an agent's commands on the game in the page. Moving it in time pauses it, so the result stays put. */
import { internalsOf } from "../../../../src/core/internal.ts";
import type { Session } from "../../../../src/pixi/host/index.ts";
import { fail } from "../../../../src/values/internal.ts";
import { sourceStack } from "../../pages/source-stack.ts";
import type { AgentCommand, PageToBridge } from "../bridge/messages.ts";
import type { RemoteRequest } from "../remote/messages.ts";
import { createRemote } from "../remote/remote.ts";
import { capture } from "./capture.ts";
import { point } from "./point.ts";

/** It acts at once, so that no frame and no reload comes between a command and what its answer describes. */
export type CommandRunner = (command: AgentCommand) => unknown;

const BUSY_MS = 250;
/** A longer step is drawn as a jump, or all of its events would go off in one frame. */
const PLAY_SECONDS = 0.25;
/** What only a run of the page's own allows. */
const LOCAL_ONLY: readonly string[] = ["start", "step", "rewind", "pause", "resume", "pose", "point"];

export function createCommandRunner(session: Session, tell: (message: PageToBridge) => void): CommandRunner {
  const { driver, picture, replay } = session;
  const sim = internalsOf(session.sim);
  // Its steps leave the devices out, so that a resting mouse cannot undo the aim that an agent dispatched.
  const remote = createRemote({ sim, replay, driver, lineOf: async (stack) => (await sourceStack(stack)).at(0) });

  function call(request: RemoteRequest): unknown {
    const { tick } = sim;
    const reply = remote(request);
    if (["start", "step", "rewind"].includes(request.type)) driver.pause();
    // Both reach their tick by running others on the way.
    const hasSought = request.type === "rewind" || request.type === "start";
    if (hasSought || sim.tick - tick > PLAY_SECONDS * sim.game.tickRate) picture.jump();
    return reply;
  }

  return (command) => {
    if (session.match) expectFitForMatch(command, session.match.player);
    let toldAt = performance.now();
    function enter(): void {
      if (performance.now() - toldAt < BUSY_MS) return;
      toldAt = performance.now();
      tell({ type: "busy" });
    }
    const detach = sim.attach({ enter });
    try {
      if (command.type === "call") return call(command.request);
      return command.type === "point" ? point(session, command.path, command.ticksPerPoint) : capture(session);
    } finally {
      detach();
    }
  };
}

function expectFitForMatch(command: AgentCommand, seat: number | null): void {
  const request = command.type === "call" ? command.request : command;
  if (LOCAL_ONLY.includes(request.type)) {
    fail(
      "bad-call",
      `cannot ${request.type}: the page is in an online match, which only the relay moves on. You can read it, and dispatch as its player. For the rest, call save_replay, and start the headless target from that file`,
    );
  }
  // The match would give it to this page's seat without a word.
  if (request.type === "dispatch" && seat !== null && (request.player ?? seat) !== seat)
    fail("bad-call", `cannot dispatch for player ${request.player}: in its match, the page is player ${seat}`);
}
