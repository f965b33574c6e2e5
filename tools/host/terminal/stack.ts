/** The part of a stack that a game's author can act on. */
import { isAbsolute, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { parseV8OrIeString } from "error-stack-parser-es/lite";
import { messageOf, TicktapeError } from "../../../src/values/internal.ts";
import { isInside } from "./is-inside.ts";
import { shownPath } from "./words.ts";

export interface StackFrame {
  /** As the engine printed it, from `at` on. */
  readonly text: string;
  /** `file:line:column`, if it has all three. */
  readonly place?: string;
}

const slashed = (path: string): string => path.replaceAll("\\", "/");

/** By their real places, since a game may have a `src/core` of its own. */
const OWN_FOLDERS = ["../../../src/", "../../"].map((folder) =>
  slashed(fileURLToPath(new URL(folder, import.meta.url))),
);

/** Innermost first. */
export function framesOf(stack = ""): StackFrame[] {
  // The parser drops the parentheses of a path such as `game (copy)/main.ts`, so they pass through it in disguise.
  const disguised = stack.replace(/\(([^()\n]*)\)(?!$)/gm, "\uE000$1\uE001");
  const restored = (text: string): string => text.replaceAll("\uE000", "(").replaceAll("\uE001", ")");
  return parseV8OrIeString(disguised).map(({ raw = "", file, line, col }) => ({
    text: restored(raw).trim(),
    place: file && line && col ? `${restored(file)}:${line}:${col}` : undefined,
  }));
}

function isOwnFrame({ text }: StackFrame): boolean {
  return text.includes("ticktape:generated") || OWN_FOLDERS.some((folder) => slashed(text).includes(folder));
}

/** From the top down to the system, without ticktape's own frames. */
export function gameFrames(frames: readonly StackFrame[]): StackFrame[] {
  const schedule = frames.findIndex((frame) => isOwnFrame(frame) && frame.text.includes("run-systems"));
  return frames.slice(0, schedule < 0 ? undefined : schedule).filter((frame) => !isOwnFrame(frame));
}

export function placesOf(frames: readonly StackFrame[]): string[] {
  return frames.flatMap(({ place }) => place ?? []);
}

/** `at` is the innermost frame in the game's own files, as `src/combat.ts:57:40`. */
export type Located<T> = Omit<T, "stack"> & { readonly at?: string };

/** `root` is the folder of the project that ran, which may be a copy of a revision. */
export function located<T extends { readonly stack?: string }>({ stack, ...rest }: T, root = "."): Located<T> {
  const places = placesOf(gameFrames(framesOf(stack))).filter((place) => isAbsolute(place));
  const place = places.find((place) => !slashed(relative(root, place)).includes("node_modules/"));
  if (place === undefined) return rest;
  return { ...rest, at: isInside(root, ".") ? shownPath(place) : slashed(relative(root, place)) };
}

/** An error's message, and then the line of the user's code that threw it or its cause, if there is one. */
export function messageWithPlace(error: unknown): string {
  let thrown = error;
  while (thrown instanceof TicktapeError && thrown.cause instanceof Error) thrown = thrown.cause;
  const places = thrown instanceof Error ? placesOf(gameFrames(framesOf(thrown.stack))) : [];
  const place = places.find((place) => isAbsolute(place));
  return messageOf(error) + (place ? ` (${shownPath(place.replace(/:\d+$/, ""))})` : "");
}
