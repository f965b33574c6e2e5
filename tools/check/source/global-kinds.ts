/** Which globals are pure, and for each of the others, why it can differ and what replaces it. */

const words = (text: string): string[] => text.trim().split(/\s+/);

/** `Math` and `Promise` have rules of their own. */
export const ALLOWED_GLOBALS: ReadonlySet<string> = new Set(
  words(`
    undefined NaN Infinity arguments isFinite isNaN parseFloat parseInt
    decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape toString hasOwnProperty
    Object Boolean Symbol Number BigInt String RegExp Array Map Set WeakMap WeakSet Iterator JSON Proxy Reflect
    Error AggregateError EvalError RangeError ReferenceError SuppressedError SyntaxError TypeError URIError
    ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array
    BigInt64Array BigUint64Array Float16Array Float32Array Float64Array DisposableStack
    Math Promise
    console structuredClone TextEncoder TextDecoder atob btoa
    module exports require define`),
);

/** Where `ticktape/portable` makes a use harmless: in all that runs after it, or only while a sim runs. */
export type Mended = "once-imported" | "in-a-sim";

export interface GlobalKind {
  /** Follows the name, to make a sentence. */
  readonly reason: string;
  readonly instead: string;
  readonly mended?: Mended;
}

/** Ends the advice for what `ticktape/portable` mends. */
export const OR_PORTABLE = `; in an existing game, make import "ticktape/portable" the first import of its module`;

export const CLOCK: GlobalKind = {
  reason: "reads the wall clock, which differs on every run",
  instead: "count ticks: use time.tick and time.dt",
};
export const TIMER: GlobalKind = {
  reason: "runs code by real time, between any two ticks",
  instead: "schedule a system with every(ticks, system), or count down in a component",
};
export const RANDOM: GlobalKind = {
  reason: "gives random values that no seed controls",
  instead: "draw from the seeded rng; for an id, use the entity or a counter in a resource",
};
export const NETWORK: GlobalKind = {
  reason: "depends on the network or on another thread",
  instead: "load data before the run and pass it as config, or dispatch what arrives as an action",
};
export const TIME_ZONE: GlobalKind = {
  reason: "depends on the machine's time zone",
  instead: "use Date.UTC and the UTC methods",
};
export const UNKNOWN_GLOBAL: GlobalKind = {
  reason: "is neither defined in this file nor a pure built-in, so no replay or save holds it",
  instead: "import it, pass it as config, or keep it in a resource",
};

const KINDS: readonly (readonly [string, GlobalKind])[] = [
  ["Date Temporal performance", CLOCK],
  [
    `setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate queueMicrotask scheduler
     requestAnimationFrame cancelAnimationFrame requestIdleCallback cancelIdleCallback`,
    TIMER,
  ],
  ["crypto", RANDOM],
  [
    `fetch XMLHttpRequest WebSocket WebTransport EventSource RTCPeerConnection Worker SharedWorker postMessage
     BroadcastChannel MessageChannel SharedArrayBuffer Atomics`,
    NETWORK,
  ],
  [
    "process Bun Deno import __dirname __filename",
    {
      reason: "depends on the machine or the build",
      instead: "read it outside and pass it as config, which a replay carries",
    },
  ],
  ["Buffer", { reason: "exists in Node and Bun but not in browsers", instead: "use Uint8Array and DataView" }],
  [
    `document navigator location history screen innerWidth innerHeight devicePixelRatio matchMedia getComputedStyle
     pageXOffset pageYOffset scrollX scrollY outerWidth outerHeight visualViewport HTMLElement HTMLCanvasElement
     addEventListener removeEventListener dispatchEvent alert confirm prompt Image Audio AudioContext OffscreenCanvas`,
    {
      reason: "belongs to the page, which a replay does not have",
      instead: "move this to a quarantined zone, and send what the game needs as an action",
    },
  ],
  [
    "localStorage sessionStorage indexedDB caches cookieStore",
    {
      reason: "holds data that differs between players and is in no replay",
      instead: "read it outside and pass it as config; save with sim.snapshot()",
    },
  ],
  [
    "Intl",
    {
      reason: "depends on the player's locale and the engine's data",
      instead: "format in the renderer, and compare text with < and >",
    },
  ],
  [
    "WeakRef FinalizationRegistry gc",
    {
      reason: "depends on when garbage is collected",
      instead: "hold the entity, and ask the world whether it still exists",
    },
  ],
  [
    "eval Function WebAssembly",
    { reason: "runs code that cannot be checked", instead: "write the code as an ordinary function" },
  ],
];

const KIND_OF_GLOBAL: ReadonlyMap<string, GlobalKind> = new Map(
  KINDS.flatMap(([names, kind]) => words(names).map((name) => [name, kind] as const)),
);

/** A vendor's prefix, as in `webkitRequestAnimationFrame`, does not change the kind. */
export function kindOfGlobal(name: string): GlobalKind {
  const plain = name.replace(/^(?:webkit|moz|ms|o)(?=[A-Z])/, "");
  const lowered = plain === name ? name : plain[0].toLowerCase() + plain.slice(1);
  return KIND_OF_GLOBAL.get(plain) ?? KIND_OF_GLOBAL.get(lowered) ?? UNKNOWN_GLOBAL;
}

/** A script that assigns `setTimeout` or `onkeydown` defines nothing: it changes the host's. */
export function isGamesOwnName(name: string): boolean {
  const isHosts = /^(on[a-z]+|globalThis|window|self|global)$/.test(name) || ALLOWED_GLOBALS.has(name);
  return !isHosts && kindOfGlobal(name) === UNKNOWN_GLOBAL;
}
