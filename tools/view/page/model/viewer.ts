/** All of the viewer's state. The page is a function of it, and is drawn again in any frame after a change. */

import { whyUnsavable } from "../../../../src/core/internal.ts";
import type { Renderer } from "../../../../src/pixi/host/index.ts";
import type { Verdict } from "../../../../src/replay/index.ts";
import type { Timeline } from "../../../../src/replay/internal.ts";
import type { Cause } from "../../../host/verify/verify-file.ts";
import { Inspection } from "./inspection.ts";
import type { PageFrame } from "./page-frame.ts";
import { Playhead } from "./playhead.ts";
import { Questions } from "./questions.ts";
import { Screen } from "./screen.ts";
import { inSlices } from "./slices.ts";
import { number } from "./words.ts";

export type Tab = "changes" | "state" | "divergence" | "input";
export type Range = readonly [from: number, to: number];

export interface Notice {
  readonly text: string;
  readonly isError?: boolean;
  /** It does not go by itself. */
  readonly stays?: boolean;
}

export interface Choices {
  readonly tab: Tab;
  readonly search: string;
  /** What a cut would keep. */
  readonly range?: Range;
  /** The ticks that the lanes span, if not all. */
  readonly zoom?: Range;
  readonly notice?: Notice;
  readonly isDropping?: boolean;
}

/** What came of playing the replay beside a revision that reproduces it. */
export interface Finding {
  readonly cause?: Cause;
  readonly verdict?: Verdict;
}

export class Viewer {
  readonly screen = new Screen();
  readonly playhead: Playhead;
  readonly questions: Questions;
  readonly hasRenderer: boolean;
  /** Takes the place of a renderer, if the game is a page. */
  readonly page: PageFrame | undefined;
  name: string;
  inspection: Inspection;
  choices: Choices = { tab: "changes", search: "" };
  /** The replay that the page's address leads to. */
  readonly linked: { readonly name: string; readonly timeline: Timeline };
  readonly #finding: Finding;
  #isChanged = true;
  #drawn: string | undefined;

  constructor(name: string, timeline: Timeline, finding: Finding, renderer?: Renderer, page?: PageFrame) {
    const sim = timeline.checkedInputs.begin();
    this.name = name;
    this.linked = { name, timeline };
    this.#finding = finding;
    this.playhead = new Playhead(timeline, sim, this.screen, page);
    this.inspection = new Inspection(timeline);
    this.questions = new Questions(this.playhead, (changes) => this.choose(changes));
    this.hasRenderer = renderer !== undefined || page !== undefined;
    this.page = page;
    if (page) {
      this.screen.element.append(page.element);
      page.onChange = () => this.choose();
      if (page.played.caveats.length > 0)
        this.choose({ notice: { text: `Note that ${page.played.caveats.join("; ")}.`, stays: true } });
    }
    if (renderer) this.screen.start(renderer, sim).then(() => this.#redraw());
    inSlices(this.#index(timeline));
  }

  get timeline(): Timeline {
    return this.playhead.cursor.timeline;
  }

  get isLinkable(): boolean {
    return this.timeline === this.linked.timeline;
  }

  /** Only the replay that the page was built for has one, and only if it differs in this browser too. */
  get cause(): Cause | undefined {
    return this.isLinkable && this.timeline.differs ? this.#finding.cause : undefined;
  }

  /** Where the file cannot tell, git may. */
  get verdict(): Verdict | undefined {
    const { verdict } = this.timeline;
    return verdict?.cannotTell !== undefined && this.isLinkable ? (this.#finding.verdict ?? verdict) : verdict;
  }

  /** Where the run leaves the recording. After a refactor that is where the play changes, if it is known. */
  get divergence(): number | undefined {
    return this.cause?.refactor ? this.cause.tick : this.timeline.divergence;
  }

  complain(text: string): void {
    this.choose({ notice: { text, isError: true } });
  }

  /** Goes to a tick that a person wrote, and says so if there is no such tick. */
  goTo(written: string): void {
    const { firstTick, lastTick, reached, isIndexed } = this.timeline;
    const last = isIndexed ? reached : lastTick;
    const isWhole = /^(\d+|\d{1,3}(,\d{3})+)$/.test(written.trim());
    const tick = isWhole ? Number(written.replaceAll(",", "")) : Number.NaN;
    if (isWhole) this.playhead.seek(tick);
    if (tick >= firstTick && tick <= last) return;
    this.complain(
      `There is no tick “${written}”. This run has the ticks from ${number(firstTick)} to ${number(last)}.`,
    );
  }

  /** Marks what a cut will keep, if that is anything. A game that cannot be saved has no state to start one from. */
  markRange(from: number, to: number): void {
    const reason = whyUnsavable(this.playhead.cursor.sim.game);
    const start = reason ? this.timeline.firstTick : from;
    this.choose({ range: start < to ? [start, to] : undefined });
    if (start !== from) this.choose({ notice: { text: `A range starts at tick ${number(start)} here: ${reason}` } });
  }

  choose(changes: Partial<Choices> = {}): void {
    this.choices = { ...this.choices, ...changes };
    this.#isChanged = true;
  }

  open(name: string, timeline: Timeline): void {
    this.name = name;
    // A link can bring that one back, and its index then goes on from where it stopped.
    if (!this.isLinkable) this.timeline.dispose();
    this.inspection.dispose();
    this.questions.clear();
    this.playhead.open(timeline);
    this.inspection = new Inspection(timeline);
    this.choices = { tab: "changes", search: "" };
    this.#redraw();
    inSlices(this.#index(timeline));
  }

  /** Runs one frame, and returns whether the page needs drawing. A picture that stands still costs nothing. */
  frame(): boolean {
    const { playhead } = this;
    playhead.settle();
    const frame = playhead.driver.frame();
    if (!playhead.branch) this.questions.history?.refresh();
    const { paused, speed } = playhead.driver;
    this.page?.follow(playhead.target, !paused && speed === 1);
    const standing = `${playhead.tick} ${paused} ${speed} ${playhead.branch?.from}`;
    const hasMoved = standing !== this.#drawn;
    if (hasMoved || !paused) this.screen.draw(frame);
    const needsDrawing = this.inspection.refresh(playhead) || hasMoved || this.#isChanged;
    [this.#drawn, this.#isChanged] = [standing, false];
    return needsDrawing;
  }

  /** Several sims run side by side here. If one moves another's external, nothing on the page can be trusted. */
  whyUntrusted(): string | undefined {
    const { crash, externals } = this.playhead.cursor.sim;
    const moved = crash ? undefined : externals.findChanged();
    return (
      moved &&
      `The external ${moved} changed between ticks, so the viewer cannot show this game. Either its instances share state, and the viewer needs several, or the renderer changes it. Use ticktape inspect --at instead.`
    );
  }

  #redraw(): void {
    this.#drawn = undefined;
  }

  *#index(timeline: Timeline): Generator<void, void> {
    while (!timeline.isIndexed && timeline === this.timeline) {
      timeline.index(1);
      this.#isChanged = true;
      yield;
    }
    for (const _ of timeline.judge()) {
      if (timeline !== this.timeline) return;
      yield;
    }
    this.#isChanged = true;
  }
}
