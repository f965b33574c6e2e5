/** Notes what is drawn with WebGL 1 or 2 and their extensions, in terms that no driver changes. */
import type { Json } from "../../values/internal.ts";
import type { Page } from "./page.ts";
import { afterCall, beforeCall, type Method, replaceCalls, replaceMethod } from "./patches.ts";
import { surfaces } from "./surfaces.ts";
import { answerForDriver, missingUniforms } from "./webgl-answers.ts";

/**
 * Questions, housekeeping, and switches of attributes. A driver numbers attributes as it likes, and libraries keep such
 * switches by that number, so even how many calls they make depends on it.
 */
const UNNOTED =
  /^(get|is|create|delete|check|read[P]|flush|finish|hint|validate|make|fence|clientWait|wait|bindAttrib|(en|dis)ableVertexAttrib|vertexAttribDivisor)/;
const PAINTS = /^((multiD|d)raw(Arrays|Elements|Range)|clear$|clearBuffer|blitFramebuffer)/;
const READ_FRAMEBUFFER = 0x8ca8;

export function takeWebGl(page: Page): void {
  const taken = new WeakSet<object>();
  for (const kind of [window.WebGLRenderingContext, window.WebGL2RenderingContext]) {
    const prototype = kind?.prototype as WebGL2RenderingContext | undefined;
    if (!prototype) continue;
    replaceCalls(prototype, noting);
    answerForDriver(page, prototype);

    replaceMethod(prototype, "getExtension", (original, gl, [name]) => {
      const real: object | null = original.call(gl, name);
      const surface = surfaces.get(gl);
      if (!surface) return real;
      const members = page.ask(`${gl.constructor.name} extension ${name}`, () => real && membersOf(real));
      if (!members) return null;
      const extension = real ?? standIn(members);
      const owner = Object.getPrototypeOf(extension);
      if (!taken.has(owner)) replaceCalls(owner, noting);
      taken.add(owner);
      surfaces.set(extension, surface);
      return extension;
    });

    afterCall(prototype, "readPixels", (_, gl, args: unknown[]) => {
      const [surface, target] = [surfaces.get(gl), args[6]];
      if (!ArrayBuffer.isView(target)) return surface?.readsUnrecorded("readPixels");
      const bytes = new Uint8Array(target.buffer, target.byteOffset, target.byteLength);
      return surface?.readBytes("readPixels", [args.with(6, bytes.length)], bytes);
    });
    beforeCall(prototype, "getBufferSubData", (gl) => surfaces.get(gl)?.readsUnrecorded("getBufferSubData"));
  }
}

function noting(name: string, original: Method): Method | undefined {
  if (UNNOTED.test(name)) return undefined;
  const [paints, takesImage] = [PAINTS.test(name), /^tex(Sub)?Image/.test(name)];
  const isUniform = /^uniform(\d|Matrix)/.test(name);
  const checked = checkedPart(name);
  return function (...args) {
    const surface = surfaces.get(this as object);
    // To set a uniform that the program lacks does nothing.
    if (!(isUniform && args[0] === null)) surface?.note(name, checked(args));
    if (surface && name === "bindFramebuffer" && args[0] !== READ_FRAMEBUFFER) surface.isRedirected = Boolean(args[1]);
    if (name.startsWith("copyTex")) surface?.needsFrame();
    if (takesImage) surface?.take(args.at(-1));
    if (isUniform && missingUniforms.has(args[0] as object)) return undefined;
    return paints && surface?.skips(true) ? undefined : original.apply(this, args);
  };
}

/** Without the driver's numbers, and without the part of an array that is not sent. */
function checkedPart(name: string): (args: unknown[]) => unknown[] {
  if (name.startsWith("vertexAttrib")) return (args) => args.slice(1);
  if (name === "uniformBlockBinding") return (args) => args.with(1, 0);
  if (name !== "bufferSubData") return (args) => args;
  return (args) => {
    const [target, offset, data, from = 0, length] = args as [number, number, Uint8Array, number?, number?];
    return data?.subarray ? [target, offset, data.subarray(from, length ? from + length : undefined)] : args;
  };
}

/** Each constant's value, and null for each method. */
function membersOf(extension: object): Record<string, Json> {
  const values = Object.keys(Object.getPrototypeOf(extension)).map((key) => [key, Reflect.get(extension, key)]);
  return Object.fromEntries(values.map(([key, value]) => [key, typeof value === "number" ? value : null]));
}

/** For an extension that only the recording's browser has. Its calls are checked, and draw nothing. */
function standIn(members: Record<string, Json>): object {
  return Object.create(Object.fromEntries(Object.entries(members).map(([key, value]) => [key, value ?? (() => null)])));
}
