/** What a GL driver says of itself and of a shader. Libraries choose their calls by it, so a replay is told the recording's. */
import type { Json } from "../../values/internal.ts";
import { askNow } from "./changing-answers.ts";
import { hashOf, names } from "./digest.ts";
import type { Page } from "./page.ts";
import { replaceMethod } from "./patches.ts";
import { surfaces } from "./surfaces.ts";

/** The other parameters only give back what the page has set. */
const LIMIT =
  /^(MAX_|MIN_|ALIASED_|IMPLEMENTATION_|COMPRESSED_|SAMPLE(S|_BUFFERS)$)|(_BITS|VERSION|VENDOR|RENDERER|ALIGNMENT)$/;
const COMPLETION_STATUS = 0x91b1;
/** The last of the attributes that every driver has. */
const SPARE_ATTRIBUTE = 15;

const OF_DRIVER = ["getSupportedExtensions", "getShaderPrecisionFormat", "getInternalformatParameter"];
const OF_SHADER = ["getShaderParameter", "getShaderInfoLog", "getProgramParameter", "getProgramInfoLog"];
const OF_PROGRAM = ["getActiveUniform", "getActiveAttrib"];
const CHANGING = [
  ...["getError", "checkFramebufferStatus", "getContextAttributes"],
  ...["getQueryParameter", "getSyncParameter", "clientWaitSync"],
];

/** Locations of uniforms that the recording's driver kept, and this one left out as unused. */
export const missingUniforms = new WeakSet<object>();

/** A shader goes by its text, and a program by its shaders'. */
const sources = new WeakMap<object, string>();

export function answerForDriver(page: Page, prototype: WebGL2RenderingContext): void {
  const version = "texStorage2D" in prototype ? "webgl2" : "webgl";
  function answer(name: string, reply: (read: () => unknown, args: unknown[]) => unknown): void {
    replaceMethod(prototype, name as "getError", (original, gl, args) => {
      const read = (): unknown => Reflect.apply(original, gl, args);
      return surfaces.has(gl) ? reply(read, args) : read();
    });
  }
  const questionOf = (name: string, args: unknown[]): string =>
    [version, name, ...args.map((arg) => sources.get(arg as object) ?? (typeof arg === "object" ? "" : arg))].join(" ");

  answer("shaderSource", (read, [shader, text]) => {
    read();
    sources.set(shader as object, hashOf(text));
  });
  answer("attachShader", (read, [program, shader]) => {
    read();
    sources.set(program as object, hashOf(sources.get(program as object), sources.get(shader as object)));
  });

  for (const name of [...OF_DRIVER, ...OF_SHADER, ...OF_PROGRAM])
    answer(name, (read, args) => {
      // A real one is ready when the driver's thread is.
      if (args[1] === COMPLETION_STATUS) return true;
      const ask = name.endsWith("Parameter") ? askNow.bind(null, page) : page.ask.bind(page);
      return structuredClone(ask(questionOf(name, args), () => plain(read())));
    });
  for (const name of CHANGING) answer(name, (read, args) => askNow(page, questionOf(name, args), () => plain(read())));

  const constants = Object.entries(Object.getOwnPropertyDescriptors(prototype));
  const settings = new Set(constants.filter(([key]) => !LIMIT.test(key)).map(([, { value }]) => value));
  answer("getParameter", (read, args) => {
    const live = read();
    if (settings.has(args[0]) || (typeof live === "object" && live && !ArrayBuffer.isView(live))) return live;
    const recorded = askNow(page, questionOf("getParameter", args), () => plain(live));
    return Array.isArray(recorded) && ArrayBuffer.isView(live)
      ? Reflect.construct(live.constructor, [recorded])
      : recorded;
  });

  answer("getUniformLocation", (read, args) => {
    if (!page.ask(questionOf("has uniform", args), () => read() !== null)) return null;
    const real = read();
    const location = real ?? {};
    if (!real) missingUniforms.add(location);
    names.set(location, String(args[1]));
    return location;
  });
  answer("getAttribLocation", (read, args) => {
    if (!page.ask(questionOf("has attribute", args), () => read() !== -1)) return -1;
    return read() === -1 ? SPARE_ATTRIBUTE : read();
  });
}

function plain(value: unknown): Json {
  if (typeof value !== "object" || value === null) return (value ?? null) as Json;
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return Array.from(value as Json[]);
  const members: Record<string, Json> = {};
  // Those of a `WebGLActiveInfo` are its prototype's.
  for (const key in value) members[key] = Reflect.get(value, key);
  return members;
}
