/** The edits to a game's names that a change in play could hide behind, even though no history that is left has changed. */
import type { FieldHistory } from "../history/field-history.ts";
import { firstDifferingMark, NO_MARKS } from "../history/print.ts";
import { type FieldMatch, isEmpty, isUnused, keyOf, ownerOf, type Recorded, type Today } from "./match-fields.ts";

const ONE_AT_A_TIME = "make those two edits one at a time";
/** A key that changes this often is no flag. */
const LEAST_CHANGES = 2;

/** Why it cannot be told that these edits are only what they seem, if it cannot. */
export function doubtAbout(
  match: FieldMatch,
  recorded: readonly Recorded[],
  history: FieldHistory,
): string | undefined {
  return (
    goneAndCome(match) ??
    firstSpawn(match) ??
    weakRename(match) ??
    renamedBesideUnused(match) ??
    levelsOutOfOrder(match, recorded, history) ??
    undeclaredKey(match)
  );
}

function goneAndCome({ removed, added }: FieldMatch): string | undefined {
  const [gone, come] = [removed.filter(isPlay), added.filter(isPlay)];
  const [used, using] = [gone.filter((field) => !isEmpty(field)), come.filter((field) => !isUnused(field))];
  if (gone.length === 0 || come.length === 0 || used.length + using.length === 0) return undefined;
  const [from, to] = [used.length > 0 ? used : gone, using.length > 0 ? using : come].map(
    (fields) => (fields.findLast(({ role }) => role !== "component") ?? fields[0]).path,
  );
  return `${from} is gone and ${to} is new, which may be one field that was renamed and changed; ${ONE_AT_A_TIME}`;
}

/** What the config does shows in the state. */
function isPlay({ role }: Recorded | Today): boolean {
  return role !== "config";
}

/** A component that was declared and never spawned is not new, even on an entity that has a new one too. */
function firstSpawn({ pairs }: FieldMatch): string | undefined {
  const woken = pairs.find(({ from, to }) => from.role === "component" && isEmpty(from) && !isUnused(to));
  return woken && `the recorded run had no ${woken.from.path}, and now a new kind of entity has it`;
}

/** A history of one value is easily had by a new field too. The old one may then be the other new field, changed. */
function weakRename({ renamed, added }: FieldMatch): string | undefined {
  for (const { from, to } of renamed) {
    const isWeak = from.role === "level" || (from.variety === "uniform" && keyOf(from.path) !== keyOf(to.path));
    const rival =
      isWeak &&
      isPlay(from) &&
      added.find(
        (other) => other.role === to.role && ownerOf(other.path) === ownerOf(to.path) && other.marks !== to.marks,
      );
    if (rival) return `${from.path} may have become ${to.path}, or ${rival.path} with a change; ${ONE_AT_A_TIME}`;
  }
  return undefined;
}

/** If a component and an unused one with the same fields are both renamed, the run may now spawn the other. */
function renamedBesideUnused({ renamed, pairs }: FieldMatch): string | undefined {
  const components = renamed.filter(({ from }) => from.role === "component");
  const keysOf = ({ path }: Today): string =>
    pairs
      .flatMap(({ to }) => (ownerOf(to.path) === path ? keyOf(to.path) : []))
      .sort()
      .join();
  for (const unused of components.filter(({ from }) => isEmpty(from))) {
    const used = components.find(({ from, to }) => !isEmpty(from) && keysOf(to) === keysOf(unused.to));
    if (used)
      return `${used.to.path} may be ${used.from.path}, or ${unused.from.path} with a change; rename one at a time`;
  }
  return undefined;
}

/** If two levels are renamed, only their places in the declaration say that the run goes to the same one. */
function levelsOutOfOrder(
  { renamed }: FieldMatch,
  recorded: readonly Recorded[],
  { records }: FieldHistory,
): string | undefined {
  const levels = renamed.filter(({ from }) => from.role === "level");
  if (levels.length < 2) return undefined;
  const declared = [...records.values()];
  const was = levels.toSorted((a, b) => recorded.indexOf(a.from) - recorded.indexOf(b.from));
  const now = levels.toSorted((a, b) => declared.indexOf(a.to.record) - declared.indexOf(b.to.record));
  const stray = was.findIndex(({ from }, place) => from.marks !== now[place].to.marks);
  if (stray < 0) return undefined;
  return `${was[stray].from.path} may have become ${was[stray].to.path}, or ${now[stray].to.path} with a change; rename one level at a time`;
}

/**
 * An external declares no keys, so one that comes or goes may be the run's doing. A key counts as declared if the external
 * had it from the start and kept changing it. The keys of an external that is itself renamed, new or gone go with it.
 */
function undeclaredKey({ pairs, renamed, added, removed }: FieldMatch): string | undefined {
  const externals = pairs.filter(({ from }) => from.role === "external");
  const isOf = (key: Recorded | Today, external: Recorded | Today): boolean =>
    key.role === "key" && key.path.startsWith(`${external.path}.`);
  const followsItsExternal = (from: Recorded, to: Today): boolean =>
    externals.some((external) => to.path === external.to.path + from.path.slice(external.from.path.length));
  const isDeclared = ({ marks, record }: Today): boolean =>
    firstDifferingMark(marks, NO_MARKS) === 0 && record.changes >= LEAST_CHANGES;
  const why = "and an external declares no keys, so that may be how the run went";

  const gone = removed.find((key) => externals.some(({ from }) => isOf(key, from)));
  if (gone) return `${gone.path} is gone, ${why}`;
  const come = added.find((key) => externals.some(({ to }) => isOf(key, to)) && !isDeclared(key));
  if (come) return `${come.path} is new, ${why}`;
  const moved = renamed.find(({ from, to }) => to.role === "key" && !followsItsExternal(from, to) && !isDeclared(to));
  return moved && `${moved.to.path} stands where ${moved.from.path} did, ${why}`;
}
