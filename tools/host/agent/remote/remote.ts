/** Answers a tool's requests about one sim, the same in a process and in a page. A refusal or a crash is thrown. */
import type { FrameDriver } from "../../../../src/core/index.ts";
import type { Simulation } from "../../../../src/core/internal.ts";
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
interface RemoteHost {
  /** The one sim, for good: starting a run rewinds it. */
  readonly sim: Simulation;
  /** From a flight recorder on that sim. */
  replay(): Replay;
  /** Of a host that runs ticks by itself. */
  readonly driver?: Pick<FrameDriver, "pause" | "resume">;
  readonly lineOf: LineFinder;
}

/** All that touches the sim is done before it returns. */
export type Remote = <Request extends RemoteRequest>(request: Request) => MaybeLater<RemoteReply<Request>>;

type MaybeLater<T> = T | Promise<T>;

type Handlers = {
  readonly [Type in RemoteType]: (request: RequestOf<Type>) => MaybeLater<RemoteReply<RequestOf<Type>>>;
};

export function createRemote({ sim, replay, driver, lineOf }: RemoteHost): Remote {
  const handlers: Handlers = {
    status: () => statusOf(sim),
    start: (request) => start(sim, request),
    describe: (request) => describe(sim.game, request),
    dispatch: (request) => dispatch(sim, request),
    pose: (request) => pose(sim, request),
    read: (request) => read(sim, request),
    step: (request) => step(sim, request),
    events: (request) => events(sim, request),
    query: (request) => query(sim, request),
    browse: (request) => browse(sim, request),
    watch: (request) => watch(sim, replay(), lineOf, request),
    pause() {
      driver?.pause();
      return statusOf(sim);
    },
    resume() {
      if (!driver) fail("bad-call", "only a live game runs by itself; this one moves when it is stepped");
      driver.resume();
      return statusOf(sim);
    },
    rewind: (request) => rewind(sim, replay(), request),
    replay: () => ({ text: encodeReplay(replay()) }),
  };
  return (request) => {
    if (!Object.hasOwn(handlers, request.type)) refuseName("request", request.type, Object.keys(handlers));
    return handlers[request.type](request as never) as never;
  };
}
