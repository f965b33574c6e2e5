/** What the run of a page met beside its state, and where two runs' pictures part, as data and in words. */
import { shortenPair } from "../../../src/replay/internal.ts";
import { counted, indent, listed, number, plain, table } from "./words.ts";

const CALL_WIDTH = 100;

export interface UncontrolledUse {
  readonly name: string;
  /** Of its first use. */
  readonly tick: number;
  readonly at?: string;
}

export interface PageFacts {
  readonly browser: string;
  readonly hasObserve: boolean;
  /** Whether nothing that decides has changed since tick 0. */
  readonly isStill: boolean;
  /** Where `observe` decides: the parts of the picture that are not as recorded, such as `Page.draws`. */
  readonly otherLooks: readonly string[];
  /** The questions that the file has no answer to, so that this machine answered. */
  readonly unanswered: readonly string[];
  /** How many of the file's answers were not asked for. */
  readonly unusedAnswers: number;
  readonly uncontrolled: readonly UncontrolledUse[];
}

/** Of the tick at which two runs of a page part. */
export interface PageParting {
  /** Set if they part only in looks. */
  readonly looksDifferAt?: number;
  /** The first that differs. A run that has no more calls there has no text. */
  readonly call?: { readonly channel: string; readonly index: number; readonly a?: string; readonly b?: string };
  /** The file that shows both. */
  readonly pictures?: string;
}

export function uncontrolledWords({ name, tick, at }: UncontrolledUse): string {
  return plain(`the page uses ${name} at tick ${number(tick)}${at ? ` (${at})` : ""}, which a replay does not control`);
}

/** What a green does not cover. */
export function caveatLines(page: PageFacts | undefined): string[] {
  if (!page) return [];
  const still = page.hasObserve ? "observe gave the same at every tick" : "no tick had a draw, a DOM change or a sound";
  return [
    ...page.uncontrolled.map(uncontrolledWords),
    ...(page.isStill ? [`${still}, so this run checks nothing of play`] : []),
  ];
}

/** For a run that passes: how its file has fallen behind. */
export function outdatedLines({ otherLooks, unanswered }: PageFacts): string[] {
  const asked = `the file has no answer to ${counted(unanswered.length, "question")}, such as ${unanswered[0]}`;
  return [
    ...(otherLooks.length > 0 ? [`it looks different, plays the same: ${listed(otherLooks)} changed`] : []),
    ...(unanswered.length > 0 ? [plain(`${asked}; this machine answered, and another may answer differently`)] : []),
  ];
}

export function pagePartingLines({ call, pictures }: PageParting, labels: readonly string[]): string[] {
  const both = pictures === undefined ? [] : [`both pictures of that tick: ${plain(pictures)}`];
  if (!call) return both;
  const { channel, index, a = "no further call", b = "no further call" } = call;
  const rows = shortenPair(plain(a), plain(b), CALL_WIDTH).map((words, side) => [labels[side], words]);
  return [
    `the first call that differs is number ${number(index + 1)} of that tick's ${channel}:`,
    ...indent(table(rows)),
    ...both,
  ];
}
