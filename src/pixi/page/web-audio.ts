/**
 * Notes Web Audio's calls, and runs its clock by the page's. While a person plays, each time is moved to the real clock, so
 * that the sound is heard. In a replay only the viewer runs the real context.
 */

import { askNow } from "./changing-answers.ts";
import { hashOf, nameOf, names } from "./digest.ts";
import type { Page } from "./page.ts";
import {
  afterCall,
  afterNew,
  replaceCalls,
  replaceConstructor,
  replaceGetter,
  replaceMethod,
  swallow,
} from "./patches.ts";
import { PAGE_TICK_RATE } from "./protocol.ts";

/** Which argument is a time. */
const TIME_AT: Record<string, number> = {
  ...{ start: 0, stop: 0, cancelScheduledValues: 0, cancelAndHoldAtTime: 0 },
  ...{ setValueAtTime: 1, setTargetAtTime: 1, setValueCurveAtTime: 1 },
  ...{ linearRampToValueAtTime: 1, exponentialRampToValueAtTime: 1 },
};
const SOURCES = {
  createBufferSource: "AudioBufferSourceNode",
  createOscillator: "OscillatorNode",
  createConstantSource: "ConstantSourceNode",
};
/** What these give or do depends on the sound card's clock. */
const UNCONTROLLED = /^(get(Byte|Float)(Frequency|TimeDomain)Data|onaudioprocess =)$/;

/** Ticks come unevenly. Sound is this far behind them, so that notes keep their distance and their attack. */
const LEAD_SECONDS = 0.03;

interface Clock {
  state: AudioContextState;
  ticks: number;
  seconds: number;
  /** From its time to the real context's. */
  shift: number;
}

interface Playing {
  readonly startsAt: number;
  stopsAt: number;
  /** The seconds of its buffer that are still to play. */
  left: number;
}

export function takeWebAudio(page: Page): void {
  if (!window.AudioContext) return;
  const clocks = new Map<BaseAudioContext, Clock>();
  const playing = new Map<AudioScheduledSourceNode, Playing>();
  const nodes = new WeakMap<object, AudioNode>();
  const automated = new WeakSet<object>();
  const real = realsOf();

  replaceConstructor<AudioContext>("AudioContext", (make, [options]: (AudioContextOptions | undefined)[]) => {
    // The real one must have the recording's rate, or it refuses a convolver's buffer.
    let context = options?.sampleRate ? make(options) : undefined;
    const sampleRate =
      context?.sampleRate ??
      page.ask("sample rate", () => {
        context = make(options);
        return context.sampleRate;
      });
    context ??= make({ ...options, sampleRate });
    clocks.set(context, { state: "running", ticks: 0, seconds: 0, shift: 0 });
    swallow(context, ["statechange"]);
    if (!page.isRecording) real.suspend(context);
    return context;
  });
  const { prototype } = BaseAudioContext;
  replaceGetter(prototype, "currentTime", (context, original) => clocks.get(context)?.seconds ?? original());
  replaceGetter(prototype, "state", (context, original) => clocks.get(context)?.state ?? original());
  for (const key of ["baseLatency", "outputLatency"] as const) replaceGetter(AudioContext.prototype, key, () => 0);
  replaceMethod(AudioContext.prototype, "getOutputTimestamp", (_, { currentTime }) => ({
    contextTime: currentTime,
    performanceTime: page.now,
  }));
  for (const [name, state] of Object.entries({ resume: "running", suspend: "suspended", close: "closed" } as const))
    replaceMethod(AudioContext.prototype, name as "close", async (original, context) => {
      const clock = clocks.get(context) as Clock;
      if (clock.state === "closed") throw new DOMException("The AudioContext is closed.", "InvalidStateError");
      if (page.isRecording || state !== "running") original.call(context).catch(() => {});
      await page.hold(Promise.resolve());
      if (clock.state === state) return;
      clock.state = state;
      page.note("sounds", name, [context]);
      context.dispatchEvent(new Event("statechange"));
    });
  nameSounds(page);
  swallowEnds((context) => clocks.has(context));

  function follow(node: AudioScheduledSourceNode, name: string, [when = 0, offset = 0, duration]: number[]): void {
    const at = Math.max(Number(when), node.context.currentTime);
    const found = playing.get(node);
    if (name === "stop" && found) found.stopsAt = at;
    if (name !== "start") return;
    const { buffer, loop } = node as AudioBufferSourceNode;
    const whole = buffer && !loop ? buffer.duration - offset : Infinity;
    playing.set(node, { startsAt: at, stopsAt: Infinity, left: Math.min(duration ?? Infinity, whole) });
  }

  const kinds = Object.getOwnPropertyNames(window).filter((name) => /Node$|^AudioParam$/.test(name));
  for (const { prototype } of kinds.map((name) => Reflect.get(window, name))) {
    const isNode = prototype === AudioNode.prototype || prototype instanceof AudioNode;
    if (!isNode && prototype !== AudioParam.prototype) continue;
    const members = isNode ? Object.entries(Object.getOwnPropertyDescriptors(prototype)) : [];
    for (const [key] of members.filter(([, { get }]) => get))
      replaceGetter(prototype as AudioNode, key as "context", (node, original) => {
        const value: unknown = original();
        if (value instanceof AudioParam && !nodes.has(value)) {
          nodes.set(value, node);
          names.set(value, `${nameOf(node)}.${key}`);
        }
        return value;
      });
    replaceCalls(
      prototype,
      (name, original) =>
        function (...args) {
          const self = this as AudioScheduledSourceNode;
          if (UNCONTROLLED.test(name)) page.noteUncontrolled(`Web Audio's ${name.replace(" =", "")}`);
          // The listener is left out: libraries move it by other calls in Firefox, where it has no parameters.
          else if (!name.startsWith("on") && (isNode || nodes.has(self))) page.note("sounds", name, [self, ...args]);
          const [at, { context }] = [TIME_AT[name], nodes.get(self) ?? self];
          if (at === undefined || !clocks.has(context)) return original.apply(self, args);
          const shift = args[at] ? clocks.get(context)?.shift : 0;
          const result = original.apply(self, shift ? args.with(at, Math.max(Number(args[at]) + shift, 0)) : args);
          if (at === 0 && self instanceof AudioNode) follow(self, name, args as number[]);
          else automated.add(self);
          return result;
        },
    );
  }
  replaceGetter(AudioParam.prototype, "value", (param, original) =>
    automated.has(param) ? askNow(page, `value of ${nameOf(param)}`, original) : original(),
  );

  page.on("timers", async () => {
    const before = new Map(Array.from(clocks, ([context, { seconds }]) => [context, seconds]));
    for (const [context, clock] of clocks) {
      if (clock.state !== "running") continue;
      clock.seconds = ++clock.ticks / PAGE_TICK_RATE;
      if (!page.isRecording) continue;
      const lead = clock.seconds + clock.shift - real.timeOf(context);
      if (lead < 0 || lead > 2 * LEAD_SECONDS) clock.shift += LEAD_SECONDS - lead;
      // A browser lets sound start only after a real gesture, which the page never gets.
      if (navigator.userActivation?.hasBeenActive) real.resume(context as AudioContext);
    }
    for (const [node, sound] of [...playing]) {
      const now = node.context.currentTime;
      const played = Math.max(now - Math.max(before.get(node.context) ?? now, sound.startsAt), 0);
      if (played > 0) sound.left -= played * ((node as AudioBufferSourceNode).playbackRate?.value ?? 1);
      if (sound.left > 1e-9 && now < sound.stopsAt - 1e-9) continue;
      playing.delete(node);
      await page.call(() => node.dispatchEvent(new Event("ended")));
    }
  });
}

/** From when a source is made, since a page often listens before it starts one. */
function swallowEnds(isClocked: (context: BaseAudioContext) => boolean): void {
  function quiet(node: AudioNode): void {
    if (isClocked(node.context)) swallow(node, ["ended"]);
  }
  for (const [maker, kind] of Object.entries(SOURCES)) {
    afterCall(BaseAudioContext.prototype, maker as "createGain", quiet);
    afterNew(kind, quiet);
  }
}

function realsOf() {
  const { resume, suspend } = AudioContext.prototype;
  const { currentTime, state } = Object.getOwnPropertyDescriptors(BaseAudioContext.prototype);
  return {
    timeOf: (context: BaseAudioContext) => currentTime.get?.call(context) as number,
    suspend: (context: AudioContext) => void suspend.call(context).catch(() => {}),
    resume(context: AudioContext): void {
      if (state.get?.call(context) === "suspended") resume.call(context).catch(() => {});
    },
  };
}

/** A decoded sound goes by its file's bytes. Decoders differ in how long they make it. */
function nameSounds(page: Page): void {
  const decoded = new WeakSet<AudioBuffer>();
  replaceMethod(
    BaseAudioContext.prototype,
    "decodeAudioData",
    (original, context, [bytes, done, failed]: unknown[]) => {
      const name = `sound ${hashOf(bytes)}`;
      function take(buffer: AudioBuffer): void {
        names.set(buffer, name);
        decoded.add(buffer);
      }
      function onDone(buffer: AudioBuffer): void {
        take(buffer);
        if (typeof done === "function") done(buffer);
      }
      const result: Promise<AudioBuffer> = Reflect.apply(original, context, [bytes, onDone, failed]);
      const named = result.then((buffer) => {
        take(buffer);
        return buffer;
      });
      // A page that gave a callback for failure never looks at the promise.
      if (failed) named.catch(() => {});
      return named;
    },
  );
  for (const key of ["duration", "length", "sampleRate"] as const)
    replaceGetter(AudioBuffer.prototype, key, (buffer, original) =>
      decoded.has(buffer) ? page.ask(`${key} of ${nameOf(buffer)}`, original) : original(),
    );
}
