/** Takes a run's fingerprints, and seals them to that run. Those of another run or definition are never handed out. */
import { hashText } from "../../core/internal.ts";
import { compareText } from "../../values/internal.ts";
import type { FieldRole, Fingerprints } from "../file/fingerprints.ts";
import { DEFINITION, type Replay } from "../file/replay.ts";
import { type FieldRecord, marksOf } from "./field-history.ts";
import { livesPrint } from "./lives.ts";
import type { Names } from "./numbering.ts";
import { hexOf, NO_MARKS, type Print } from "./print.ts";
import type { EntityPaths, Numbered, RunHistory } from "./run-history.ts";

/** Whether it matters which entity had a history of this role, or which one it meant. */
export function isAboutEntities(role: FieldRole): boolean {
  return role === "component" || role === "entity" || role === "reference";
}

export function fingerprintsOf(history: RunHistory, paths: EntityPaths, replay: Replay): Fingerprints {
  // Levels stay in the order declared, which is evidence if they are renamed.
  const sortKey = ({ path, role }: FieldRecord): string => (role === "level" ? role : path);
  const records = [...history.fields.records.values()].sort((a, b) => compareText(sortKey(a), sortKey(b)));
  const namesOf = (some: readonly FieldRecord[]): Names => new Map(some.map(({ path }) => [path, path]));
  const changing = records.filter(({ variety }) => variety === "changing");
  const all = [...history.numberings(paths, namesOf(changing), namesOf(records))];
  const numbered = (pick: (prints: Numbered) => Print | undefined): string =>
    all.map((prints) => hexOf(pick(prints) ?? 0)).join("");
  const [events, unnumbered] = [history.eventHistory(), history.eventHistory(paths)];
  const prints: Omit<Fingerprints, "seal"> = {
    definition: DEFINITION,
    fields: records.map((record) => [record.path, record.role, record.variety, marksOf(record)]),
    kinds: [...history.fields.lives.kinds]
      .sort(([a], [b]) => compareText(a, b))
      .map(([, kind]) => [[...kind.components], hexOf(livesPrint(kind))]),
    events: events.types.map((type) => {
      const held = paths.get(type);
      const line = [type, events.countOf(type), events.marksOf(type)] as const;
      return held ? [...line, [...held], unnumbered.marksOf(type)] : [...line];
    }),
    numbered: {
      fields: records
        .filter((record) => isAboutEntities(record.role) && marksOf(record) !== NO_MARKS)
        .map(({ path }) => [path, numbered(({ fields }) => fields.get(path))]),
      events: events.types.map((type) => [type, numbered((prints) => prints.events.get(type))]),
      deaths: numbered(({ deaths }) => deaths),
    },
  };
  return { ...prints, seal: sealOf(prints, replay) };
}

/** A replay's fingerprints, if they are of today's definition and of the very run that its hashes describe. */
export function usableFingerprints(replay: Replay): Fingerprints | undefined {
  const prints = replay.expected.fingerprints as Fingerprints | undefined;
  return prints?.definition === DEFINITION && prints.seal === sealOf(prints, replay) ? prints : undefined;
}

function sealOf({ fields, kinds, events, numbered }: Omit<Fingerprints, "seal">, { expected }: Replay): string {
  const lines = [fields, kinds, events, numbered.fields, numbered.events, numbered.deaths];
  const checks = expected.checks.reduce((total, check) => (Math.imul(total, 31) + check) | 0, 0);
  return hexOf(Number(BigInt.asUintN(48, hashText(JSON.stringify([lines, checks, expected.finalHash])))));
}
