/**
 * CSS transitions, CSS animations and Web Animations, by the page's clock. Each stands still for the browser, at a rate of
 * zero, and is moved on in each tick. The browser's events about them are kept from the page, which gets ours.
 */
import { isOurs } from "./dom-state.ts";
import type { Page } from "./page.ts";
import { afterCall, afterNew, replaceGetter, replaceMethod, replaceSetter, swallow } from "./patches.ts";
import { PAGE_TICK_RATE } from "./protocol.ts";

const TYPES = [
  ...["transitionrun", "transitionstart", "transitionend", "transitioncancel"],
  ...["animationstart", "animationiteration", "animationend", "animationcancel"],
];
const ENDS = ["finish", "cancel"];
const OLD_NAME = /^webkit(Transition|Animation)/;
/** Browsers round an animation's time. */
const SLACK_MS = 0.05;

interface Run {
  readonly target: Element;
  rate: number;
  ms: number;
  /** The iteration that the page has been told of: undefined before any event, and -1 during the delay. */
  told?: number;
}

export function takeAnimations(page: Page): void {
  const { prototype } = Animation;
  const runs = new Map<Animation, Run>();
  const adopted = new WeakSet<Animation>();
  const setRate = Object.getOwnPropertyDescriptor(prototype, "playbackRate")?.set as (rate: number) => void;
  const setTime = Object.getOwnPropertyDescriptor(prototype, "currentTime")?.set as (ms: number) => void;
  const { finish } = prototype;

  function adopt(animation: Animation, ms = Number(animation.currentTime), told?: number): void {
    const target = (animation.effect as KeyframeEffect | null)?.target;
    if (!target || isOurs(target) || animation.timeline !== document.timeline) return;
    if (animation.playState === "idle" || animation.playState === "finished") return;
    runs.set(animation, { target, rate: animation.playbackRate, ms, told });
    setRate.call(animation, 0);
    setTime.call(animation, ms);
    adopted.add(animation);
    swallow(animation, ENDS);
  }
  // The page may listen to one of these before it plays it.
  afterNew("Animation", (animation: Animation) => swallow(animation, ENDS, () => adopted.has(animation)));
  const roots: (Document | ShadowRoot)[] = [];
  function adoptNew(): void {
    for (const root of roots)
      for (const animation of root.isConnected ? root.getAnimations() : [])
        if (!runs.has(animation)) adopt(animation, 0);
  }
  /** Whether a change starts a transition depends on when styles are worked out, so that must not be left to real frames. */
  const observer = new MutationObserver(() => document.readyState !== "loading" && adoptNew());
  function watch(root: Document | ShadowRoot): void {
    roots.push(root);
    observer.observe(root, { subtree: true, childList: true, attributes: true });
    swallow(root instanceof Document ? window : root, TYPES, ({ target }) => {
      // One that a style sheet began must not end by the real clock while the page is still loading.
      if (page.tick === 0) adoptNew();
      return !isOurs(target as Element);
    });
  }
  watch(document);
  afterCall(Element.prototype, "attachShadow", watch);
  // A browser gives only its own events to those who listen by the old names.
  for (const name of ["addEventListener", "removeEventListener"] as const)
    replaceMethod(EventTarget.prototype, name, (original, self, [type, ...rest]) =>
      Reflect.apply(original, self, [
        OLD_NAME.test(type) ? String(type).slice("webkit".length).toLowerCase() : type,
        ...rest,
      ]),
    );

  /** Lets the browser do what the page asks, at the page's own rate. */
  function atOwnRate(animation: Animation, change: () => void): void {
    const run = runs.get(animation);
    if (run) setRate.call(animation, run.rate);
    runs.delete(animation);
    try {
      change();
    } finally {
      adopt(animation, undefined, run?.told);
      if (run && animation.playState === "finished") void page.hold(Promise.resolve()).then(() => end(animation, run));
    }
  }
  for (const name of ["play", "reverse", "finish"] as const)
    replaceMethod(prototype, name, (original, self) => {
      // The browser's own takes on the new rate only at its next frame.
      if (name === "reverse") self.playbackRate *= -1;
      if (name === "reverse") self.play();
      else atOwnRate(self, () => original.call(self));
    });
  replaceMethod(
    prototype,
    "updatePlaybackRate",
    (_, self, [rate]) => Object.assign(self, { playbackRate: rate }) && undefined,
  );
  for (const key of ["playbackRate", "currentTime"])
    replaceSetter(prototype, key, (self, _, original) => atOwnRate(self, original));
  replaceGetter(prototype, "playbackRate", (self, original) => runs.get(self)?.rate ?? original());
  replaceGetter(prototype, "currentTime", (self, original) => runs.get(self)?.ms ?? original());
  replaceGetter(prototype, "ready", (self) => Promise.resolve(self));
  replaceGetter(AnimationTimeline.prototype, "currentTime", () => page.now);
  afterCall(Element.prototype, "animate", (animation: Animation, element, args) => {
    if (!isOurs(element)) page.note("dom", "animate", args);
    adopt(animation, 0);
  });

  function end(animation: Animation, run: Run): void {
    tell(animation, run, "end");
    animation.dispatchEvent(new AnimationPlaybackEvent("finish", { currentTime: run.ms, timelineTime: page.now }));
  }

  async function advance(animation: Animation, run: Run): Promise<void> {
    if (animation.playState === "idle") {
      runs.delete(animation);
      return page.call(() => {
        tell(animation, run, "cancel");
        animation.dispatchEvent(new AnimationPlaybackEvent("cancel"));
      });
    }
    if (animation.playState === "paused") return;
    const { endTime, delay = 0, duration } = (animation.effect as AnimationEffect).getComputedTiming();
    run.ms += (run.rate * 1000) / PAGE_TICK_RATE;
    const isOver = run.rate < 0 ? run.ms <= SLACK_MS : run.rate > 0 && run.ms >= Number(endTime) - SLACK_MS;
    if (!isOver) setTime.call(animation, run.ms);

    const { told } = run;
    const iteration = run.ms < delay ? -1 : Math.floor((run.ms - delay + SLACK_MS) / (Number(duration) || 1));
    run.told = iteration;
    if (told === undefined) await page.call(() => tell(animation, run, "run"));
    if ((told ?? -1) < 0 && iteration >= 0) await page.call(() => tell(animation, run, "start"));
    else if (!isOver && iteration > (told ?? -1)) await page.call(() => tell(animation, run, "iteration"));
    if (!isOver || runs.get(animation) !== run || (animation.playState as string) === "idle") return;

    runs.delete(animation);
    await page.call(() => {
      setRate.call(animation, run.rate);
      finish.call(animation);
      end(animation, run);
    });
  }

  page.on("timers", async () => {
    for (const [animation, run] of [...runs]) if (runs.get(animation) === run) await advance(animation, run);
  });
  page.on("look", adoptNew);
}

function tell(animation: Animation, { target, ms }: Run, what: string): void {
  const effect = animation.effect as KeyframeEffect | null;
  const { activeDuration, delay = 0 } = effect?.getComputedTiming() ?? {};
  const elapsedMs = what === "end" ? Number(activeDuration) : /run|start/.test(what) ? 0 : Math.max(ms - delay, 0);
  const init = { bubbles: true, elapsedTime: Math.round(elapsedMs) / 1000, pseudoElement: effect?.pseudoElement ?? "" };
  if (animation instanceof CSSTransition)
    target.dispatchEvent(
      new TransitionEvent(`transition${what}`, { ...init, propertyName: animation.transitionProperty }),
    );
  else if (animation instanceof CSSAnimation && what !== "run")
    target.dispatchEvent(new AnimationEvent(`animation${what}`, { ...init, animationName: animation.animationName }));
}
