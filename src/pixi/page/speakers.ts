/**
 * Turns a replay's sound on and off, for the viewer. It lies beneath what takes over sound, so it must come first, and the
 * page sees nothing of it.
 */
import { replaceMethod } from "./patches.ts";

const { connect } = AudioNode.prototype;
const { resume, suspend } = AudioContext.prototype;
const { createGain } = BaseAudioContext.prototype;
const { play, pause } = HTMLMediaElement.prototype;
const { gain } = Object.getOwnPropertyDescriptors(GainNode.prototype);
const { value } = Object.getOwnPropertyDescriptors(AudioParam.prototype);
const { paused, currentTime } = Object.getOwnPropertyDescriptors(HTMLMediaElement.prototype);

/** All that a context plays passes through its volume. */
const volumes = new Map<AudioContext, GainNode>();
/** The elements that the page has played, until it pauses them or they end. */
export const playingMedia = new Set<HTMLMediaElement>();

function inFrontOf(target: unknown): unknown {
  if (!(target instanceof AudioDestinationNode && target.context instanceof AudioContext)) return target;
  if (!volumes.has(target.context)) {
    const volume = createGain.call(target.context);
    value.set?.call(gain.get?.call(volume), 0);
    Reflect.apply(connect, volume, [target]);
    volumes.set(target.context, volume);
  }
  return volumes.get(target.context);
}

for (const name of ["connect", "disconnect"] as const)
  replaceMethod(AudioNode.prototype, name, (original, node, args) => {
    return Reflect.apply(original, node, args.map(inFrontOf)) && args[0];
  });

/** A context runs on in silence while time moves, or every sound of a seek would wait to be heard at its end. */
export function setSpeakers(isHeard: boolean, isMoving: boolean): void {
  for (const [context, volume] of volumes) {
    value.set?.call(gain.get?.call(volume), Number(isHeard));
    (context.state === "running" && (isHeard || isMoving) ? resume : suspend).call(context).catch(() => {});
  }
  for (const media of playingMedia) {
    if (media.paused) playingMedia.delete(media);
    else if (!isHeard) pause.call(media);
    else if (paused.get?.call(media)) {
      currentTime.set?.call(media, media.currentTime);
      play.call(media).catch(() => {});
    }
  }
}
