/** Answers a tool's requests about one sim, the same in a process and in a page. A refusal or a crash is thrown. */
import type { Game, ReadonlySim } from "../../../../src/core/index.ts";
import { internalsOf } from "../../../../src/core/internal.ts";
import { encodeReplay, type Replay } from "../../../../src/replay/index.ts";
import { fail, refuseName } from "../../../../src/values/internal.ts";
import { browse } from "./browse.ts";
import { describe } from "./describe.ts";
import { dispatch, pose, step } from "./drive.ts";
import type { RemoteReply, RemoteRequest, RemoteType, RequestOf } from "./messages.ts";
import { events, query, read, statusOf } from "./read.ts";
import { rewind, start } from "./start-and-rewind.ts";
import { type LineFinder, watch } from "./watch.ts";

/** What a process or a page lends to a remote. */
interface RemoteHost<G extends Game = Game> {
  /** The one sim, for good: starting a run rewinds it. */
  readonly sim: ReadonlySim<G>;
  /** From a flight recorder on that sim. */
  replay(): Replay;
  /** For a host that runs ticks by itself. */
  pause?(): void;
  resume?(): void;
  /** A wall clock, in milliseconds. A long step returns early by it, and says so. */
  now(): number;
  readonly lineOf: LineFinder;
}

/** All that touches the sim is done before it returns. */
export type Remote = <Request extends RemoteRequest>(request: Request) => MaybeLater<RemoteReply<Request>>;

type MaybeLater<T> = T | Promise<T>;

type Handlers = {
  readonly [Type in RemoteType]: (request: RequestOf<Type>) => MaybeLater<RemoteReply<RequestOf<Type>>>;
};

export function createRemote<G extends Game>(host: RemoteHost<G>): Remote {
  const sim = internalsOf(host.sim);
  const handlers: Handlers = {
    status: () => statusOf(sim),
    start: (request) => start(sim, request),
    describe: (request) => describe(sim.game, request),
    dispatch: (request) => dispatch(sim, request),
    pose: (request) => pose(sim, request),
    read: (request) => read(sim, request),
    step: (request) => step(sim, host.now, request),
    events: (request) => events(sim, request),
    query: (request) => query(sim, request),
    browse: (request) => browse(sim, request),
    watch: (request) => watch(sim, host.replay(), host.lineOf, request),
    pause() {
      host.pause?.();
      return statusOf(sim);
    },
    resume() {
      if (!host.resume) fail("bad-call", "only a live game runs by itself; this one moves when it is stepped");
      host.resume();
      return statusOf(sim);
    },
    rewind: (request) => rewind(sim, host.replay(), request),
    replay: () => ({ text: encodeReplay(host.replay()) }),
  };
  return (request) => {
    if (!Object.hasOwn(handlers, request.type)) refuseName("request", request.type, Object.keys(handlers));
    return handlers[request.type](request as never) as never;
  };
}
