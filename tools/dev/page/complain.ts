/** Shows an error at once, and adds the game's files and lines when the source map has given them. */
import { messageOf } from "../../../src/core/internal.ts";
import { sourceStack } from "../../host/pages/source-stack.ts";
import { type Notice, notify, type Topic } from "./notices.ts";

export function complain(
  topic: Topic,
  title: string,
  error: unknown,
  { advice, choice }: { readonly advice?: string; readonly choice?: Notice["choice"] } = {},
): void {
  const detailWith = (places: readonly string[]): string =>
    [messageOf(error), ...places.map((place) => `  at ${place}`), ...(advice ? [advice] : [])].join("\n");
  const box = notify(topic, { tone: "bad", title, detail: detailWith([]), choice });
  void sourceStack(firstStackOf(error)).then((places) => box.querySelector("pre")?.replaceChildren(detailWith(places)));
}

/** The innermost cause is where the game went wrong. */
function firstStackOf(error: unknown): string | undefined {
  return error instanceof Error ? (firstStackOf(error.cause) ?? error.stack) : undefined;
}
