/** The game in a dev page, as a target. Once the page is lost, every call says so, until a `start` finds another. */
import type { AgentCommand } from "../../dev/page/messages.ts";
import type { GameEntry, Project } from "../../host/project/project.ts";
import { UsageError } from "../../host/terminal/usage-error.ts";
import { shownPath } from "../../host/terminal/words.ts";
import type { RemoteReply, RemoteRequest } from "../remote/messages.ts";
import type { Target } from "../target.ts";
import { type AttachOptions, attach } from "./attach.ts";

export async function openLiveTarget(project: Project, game: GameEntry, options: AttachOptions): Promise<Target> {
  if (!game.renderer)
    throw new UsageError(`${shownPath(game.module)} has no renderer, so it has no page; name one in the config`);
  let attachment = await attach(project, game, options);
  const ask = <Value>(command: AgentCommand): Promise<Value> => attachment.line.ask(command) as Promise<Value>;

  return {
    kind: "live",
    async call<Request extends RemoteRequest>(request: Request) {
      if (request.type === "start" && attachment.line.isLost) {
        await attachment.close();
        attachment = await attach(project, game, options);
      }
      return ask<RemoteReply<Request>>({ type: "call", request });
    },
    point: (path, ticksPerPoint) => ask({ type: "point", path, ticksPerPoint }),
    capture: () => ask({ type: "capture" }),
    close: () => attachment.close(),
  };
}
