/** The inspector's search, which means the same on every tab. Case and quotes do not count. */
import type { Entity, Json } from "../../../../src/core/index.ts";
import { countedGrid, valueText } from "../../../../src/replay/internal.ts";
import { pathTo } from "../../../../src/values/internal.ts";
import { cellsNamedIn } from "./grids.ts";
import { partsOf } from "./words.ts";

export interface Searchable {
  readonly entity?: Entity;
  /** Where `values` are, such as `Score.points`. */
  readonly path: string;
  readonly values: readonly (Json | undefined)[];
  text(): string;
}

type Test = (subject: Searchable) => boolean;

/** Every word must hold. `#17` is that entity, `radius=1` is a field with exactly that value, and the rest is text. */
export function searchFor(search: string): Test {
  const words = (search.match(/(?:"[^"]*"?|[^\s"])+/g) ?? []).map(fold);
  const ids = words.filter((word) => /^#\d+$/.test(word));
  const tests = words.filter((word) => !ids.includes(word)).map(testOf);
  return (subject) => (ids.length === 0 || ids.includes(`#${subject.entity}`)) && tests.every((test) => test(subject));
}

function testOf(word: string): Test {
  const [, name, wanted] = /^([^=]+)=(.*)$/.exec(word) ?? [];
  if (!name) return ({ text }) => fold(text()).includes(word);
  function holds(path: string, value: Json): boolean {
    if (isNamed(path, name) && (wanted === "" || fold(valueText(value)) === wanted)) return true;
    const grid = countedGrid(value);
    if (grid) {
      const named = cellsNamedIn(name, grid);
      return named.some(([step, cell]) => holds(path + step, cell)) || grid.counts.some(([cell]) => holds(path, cell));
    }
    return partsOf(value).some(([key, part]) => holds(pathTo(path, key), part));
  }
  return ({ path, values }) => values.some((value) => value !== undefined && holds(path, value));
}

/** By whole names from the end, so `x` is `Position.x` and not `Size.max`. The name of a list or a grid stands for each item too. */
function isNamed(path: string, name: string): boolean {
  const whole = `.${fold(path)}`;
  return whole.endsWith(`.${name}`) || whole.replace(/\[\d+(,\d+)?\]/g, "").endsWith(`.${name}`);
}

function fold(text: string): string {
  return text.toLowerCase().replaceAll('"', "");
}
