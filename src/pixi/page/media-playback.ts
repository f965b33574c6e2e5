/**
 * Notes what audio and video elements play, and plays them by the page's clock. While a person plays, the real element
 * follows along. In a replay only the viewer starts it.
 */
import { nameOf } from "./digest.ts";
import type { Page } from "./page.ts";
import { beforeCall, replaceGetter, replaceMethod, replaceSetter, swallow } from "./patches.ts";
import { PAGE_TICK_RATE } from "./protocol.ts";

const TYPES = ["play", "playing", "pause", "timeupdate", "ended", "seeking", "seeked", "waiting"];
const TICKS_PER_UPDATE = 15;

interface Playback {
  readonly source: string;
  seconds: number;
  isPaused: boolean;
  /** Known once it has begun to play. */
  duration?: number;
}

export function takeMediaPlayback(page: Page): void {
  const { prototype } = HTMLMediaElement;
  const { play, pause } = prototype;
  const playbacks = new WeakMap<HTMLMediaElement, Playback>();
  const playing = new Set<HTMLMediaElement>();

  function playbackOf(media: HTMLMediaElement): Playback {
    const source = nameOf(media);
    if (playbacks.get(media)?.source !== source) {
      playbacks.set(media, { source, seconds: 0, isPaused: true });
      playing.delete(media);
      swallow(media, TYPES);
    }
    return playbacks.get(media) as Playback;
  }
  async function tell(media: HTMLMediaElement, ...types: string[]): Promise<void> {
    await page.hold(Promise.resolve());
    for (const type of types) media.dispatchEvent(new Event(type));
  }

  /** Null if it cannot be played. JSON has no infinity, which a stream lasts. */
  function durationOf(media: HTMLMediaElement): number | null {
    return page.ask(`duration of ${nameOf(media)}`, () => {
      const seconds = realDuration(media);
      return Number.isNaN(seconds) ? null : Math.min(seconds, Number.MAX_SAFE_INTEGER);
    });
  }

  replaceMethod(prototype, "play", (_, media) => {
    const started = start(media);
    // A browser reports this rejection too, but a missing sound should not end a game that plays on without it.
    started.catch(() => {});
    return started;
  });
  async function start(media: HTMLMediaElement): Promise<void> {
    const playback = playbackOf(media);
    if (media.srcObject) page.noteUncontrolled("a media stream");
    if (media.ended) playback.seconds = 0;
    page.note("sounds", "play", [media, playback.seconds, media.volume, media.muted, media.loop]);
    const wasPaused = playback.isPaused;
    playback.isPaused = false;
    if (page.isRecording) play.call(media).catch(() => {});
    // Its load, if that is under way, is ahead in the line.
    await page.hold(Promise.resolve());
    const duration = durationOf(media);
    if (duration === null) {
      playback.isPaused = true;
      throw new DOMException("The element has no supported sources.", "NotSupportedError");
    }
    playback.duration = duration;
    if (playback.isPaused || playbackOf(media) !== playback) return;
    playing.add(media);
    for (const type of wasPaused ? ["play", "playing"] : []) media.dispatchEvent(new Event(type));
  }

  replaceMethod(prototype, "pause", (original, media) => {
    const playback = playbackOf(media);
    original.call(media);
    if (playback.isPaused) return;
    page.note("sounds", "pause", [media]);
    playback.isPaused = true;
    playing.delete(media);
    void tell(media, "timeupdate", "pause");
  });
  beforeCall(prototype, "load", (media) => {
    playbacks.delete(media);
    playing.delete(media);
  });
  replaceGetter(prototype, "paused", (media) => playbackOf(media).isPaused);
  replaceGetter(prototype, "seeking", () => false);
  replaceGetter(prototype, "currentTime", (media) => playbackOf(media).seconds);
  const realDuration = replaceGetter(prototype, "duration", (media) =>
    media.readyState > 0 ? (durationOf(media) ?? NaN) : NaN,
  );
  replaceGetter(prototype, "ended", (media) => {
    const { seconds, duration = Infinity } = playbackOf(media);
    return seconds >= duration;
  });
  for (const key of ["currentTime", "volume", "muted", "playbackRate", "loop"])
    replaceSetter(prototype, key, (media, value, original) => {
      original();
      page.note("sounds", `${key} =`, [media, value]);
      if (key !== "currentTime") return;
      playbackOf(media).seconds = Math.max(Number(value), 0);
      void tell(media, "seeking", "timeupdate", "seeked");
    });

  const elements = ["audio", "video"].map((tag) => document.getElementsByTagName(tag as "audio"));
  const autoplayed = new WeakSet<Playback>();
  page.on("timers", async () => {
    for (const media of elements.flatMap((list) => [...list])) {
      if (!media.autoplay || !nameOf(media) || autoplayed.has(playbackOf(media))) continue;
      autoplayed.add(playbackOf(media));
      if (!page.isRecording) pause.call(media);
      void media.play();
    }
    for (const media of [...playing]) {
      const playback = playbackOf(media);
      const { duration = Infinity } = playback;
      if (!playing.has(media)) continue;
      playback.seconds += media.playbackRate / PAGE_TICK_RATE;
      if (media.loop) playback.seconds %= duration || 1;
      const isOver = playback.seconds >= duration;
      if (isOver) {
        Object.assign(playback, { seconds: duration, isPaused: true });
        playing.delete(media);
      }
      const types = isOver
        ? ["timeupdate", "pause", "ended"]
        : page.tick % TICKS_PER_UPDATE === 0
          ? ["timeupdate"]
          : [];
      for (const type of types) await page.call(() => media.dispatchEvent(new Event(type)));
    }
  });

  if (window.SpeechSynthesis)
    replaceMethod(SpeechSynthesis.prototype, "speak", (original, self, args) => {
      page.noteUncontrolled("speech");
      if (page.isRecording) Reflect.apply(original, self, args);
    });
}
