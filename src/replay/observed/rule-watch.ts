/** Follows a sim, and finds which rules its numbers test and which they break. It keeps only each holder's last values. */
import type { Entity, Json, ReadonlySim } from "../../core/index.ts";
import { type FieldGroup, internalsOf, type SimReader } from "../../core/internal.ts";
import { isPlainObject } from "../../values/internal.ts";
import type { Observed } from "../file/replay.ts";
import { BROKEN, MAX_PAIRED, OWN_KINDS, type Rule, ruleName, rulesOf, TESTED, UNTESTED } from "./rules.ts";

const NUMBER_KINDS = ["f64", "i32", "u32", "int"];
const [NEVER_NEGATIVE, NEVER_FALLS, NEVER_RISES, FIRST_PAIR] = [0, 1, 2, OWN_KINDS.length];
/** A number must move one way this often before that counts as its nature. */
const CHANGES_TO_TEST = 3;
const BUSIER_THAN_BOUND = 2;
const MAX_EXTERNAL_NUMBERS = 256;
const MAX_EXTERNAL_DEPTH = 4;
/** Any other key is likely an id, which another run gives to another thing. */
const PLAIN_KEY = /^[a-z_$][\w$]*$/i;

/** The first time that a run broke a rule. */
export interface Breach {
  readonly rule: Rule;
  readonly tick: number;
  readonly entity?: Entity;
  readonly value: number;
  /** The bound, or else the value a tick before. */
  readonly against: number;
}

interface Tracked {
  readonly key: string;
  /** In the order of `rulesOf`. */
  readonly marks: string[];
  changes: number;
  lastFall: number;
}

/** A component, a resource, or an object that an external shows. */
interface Owner {
  readonly name: string;
  readonly numbers: Tracked[];
  /** Of those numbers, in a group. */
  readonly columns: number[];
  /** What each holder had at the look with that serial number. */
  readonly holders: Map<Entity, { look: number; readonly values: number[] }>;
}

export class RuleWatch {
  /** By the rule's name. */
  readonly breaches = new Map<string, Breach>();
  readonly #owners = new Map<FieldGroup | string, Owner>();
  /** The values of the holder in hand. */
  readonly #now: number[] = [];
  #sim: SimReader | undefined;
  #look = 0;
  #externalNumbers = 0;

  /** Looks at the sim now and after every tick. It takes one sim, and may be given it again. */
  follow(given: ReadonlySim): void {
    if (this.#sim) return;
    const sim = internalsOf(given);
    this.#sim = sim;
    // Values are compared only with those of the look just before.
    const forget = (): void => void this.#look++;
    const look = (): void => this.#lookAt(sim);
    // A level may be opened anew under the same name, so only its system tells.
    sim.attach({ enter: (system) => system === `level ${sim.level}` && forget() });
    sim.observers.add({
      ticked: look,
      posed: forget,
      rewound() {
        forget();
        look();
      },
    });
    look();
  }

  findings(): Observed {
    return [...this.#owners.values()].flatMap(({ name, numbers }) =>
      numbers.map(({ key, marks, changes }, index): Observed[number] => {
        const pairs = (index < MAX_PAIRED ? numbers.slice(0, MAX_PAIRED) : []).map((bound, at) => {
          const mark = marks[FIRST_PAIR + at];
          // Two numbers that are about as busy meet by chance.
          return mark === TESTED && changes <= BUSIER_THAN_BOUND * bound.changes ? UNTESTED : mark;
        });
        return [`${name}.${key}`, [...marks.slice(0, FIRST_PAIR), ...pairs].join("")];
      }),
    );
  }

  #lookAt({ entities, externals }: SimReader): void {
    this.#look++;
    for (const group of entities.groups) this.#lookAtGroup(group);
    for (const { name, observed } of externals.parts) this.#lookAtObject(name, observed, 1);
  }

  #lookAtGroup(group: FieldGroup): void {
    const owner = this.#owners.get(group) ?? this.#newOwner(group, group.shape.name);
    const { columns, holders } = owner;
    if (columns.length === 0) return;
    const [rows, cells, now] = [group.members(), group.columns, this.#now];
    for (const row of rows) {
      for (let index = 0; index < columns.length; index++) now[index] = cells[columns[index]][row] as number;
      this.#judge(owner, group.holderAt?.(row) ?? 0);
    }
    if (holders.size > 2 * rows.length)
      for (const [entity, { look }] of holders) if (look !== this.#look) holders.delete(entity);
  }

  #lookAtObject(name: string, object: { readonly [key: string]: Json }, depth: number): void {
    const hasRoom = (): boolean => this.#externalNumbers < MAX_EXTERNAL_NUMBERS;
    let owner = this.#owners.get(name);
    for (const [key, value] of Object.entries(object)) {
      if (!PLAIN_KEY.test(key)) continue;
      if (isPlainObject(value) && depth < MAX_EXTERNAL_DEPTH)
        this.#lookAtObject(`${name}.${key}`, value as typeof object, depth + 1);
      if (typeof value !== "number" || !hasRoom() || owner?.numbers.some((known) => known.key === key)) continue;
      owner ??= this.#newOwner(name, name);
      owner.numbers.push(trackedOf(key));
      this.#externalNumbers++;
    }
    if (!owner) return;
    // A NaN neither tests nor breaks a rule.
    for (const [index, { key }] of owner.numbers.entries())
      this.#now[index] = typeof object[key] === "number" ? object[key] : Number.NaN;
    this.#judge(owner, 0);
  }

  #newOwner(source: FieldGroup | string, wanted: string): Owner {
    // A component, a resource and an external may have one name.
    let name = wanted;
    for (let count = 2; [...this.#owners.values()].some((owner) => owner.name === name); count++)
      name = `${wanted} (${count})`;
    const fields = typeof source === "string" ? [] : source.shape.namedFields;
    const columns = fields.flatMap(({ field }, index) => (NUMBER_KINDS.includes(field.kind) ? index : []));
    const owner = { name, columns, numbers: columns.map((index) => trackedOf(fields[index].name)), holders: new Map() };
    this.#owners.set(source, owner);
    return owner;
  }

  #judge(owner: Owner, entity: Entity): void {
    const { numbers, holders } = owner;
    const now = this.#now;
    let holder = holders.get(entity);
    if (!holder) {
      holder = { look: -1, values: [] };
      holders.set(entity, holder);
    }
    const before = holder.values;
    if (holder.look !== this.#look - 1) before.length = 0;
    holder.look = this.#look;
    const paired = Math.min(numbers.length, MAX_PAIRED);
    let hasChanged = false;
    for (let index = 0; index < numbers.length; index++) {
      if (now[index] === before[index]) continue;
      hasChanged = true;
      this.#judgeNumber(owner, entity, index, before[index] ?? Number.NaN);
      for (let other = 0; index < paired && other < paired; other++) {
        const [above, below] = now[index] > now[other] ? [index, other] : [other, index];
        if (now[above] > now[below]) this.#break(owner, entity, above, FIRST_PAIR + below, now[below]);
        // Numbers that merely start out equal, or are both at rest, say nothing about a bound.
        const hasLeft = before[above] === before[below] && before[above] !== 0 && now[below] < before[below];
        if (hasLeft && now[above] > now[below]) test(numbers[below], FIRST_PAIR + above);
        if (now[index] === now[other] && now[index] !== 0 && before[index] < Math.min(before[other], now[index]))
          test(numbers[index], FIRST_PAIR + other);
      }
    }
    for (let index = 0; hasChanged && index < numbers.length; index++) before[index] = now[index];
  }

  /** `was` is NaN at a holder's first look. */
  #judgeNumber(owner: Owner, entity: Entity, index: number, was: number): void {
    const [number, value] = [owner.numbers[index], this.#now[index]];
    if (value < 0) this.#break(owner, entity, index, NEVER_NEGATIVE, 0);
    if (!(value < was || value > was)) return;
    this.#break(owner, entity, index, value < was ? NEVER_FALLS : NEVER_RISES, was);
    if (++number.changes >= CHANGES_TO_TEST) test(number, value < was ? NEVER_RISES : NEVER_FALLS);
    // Health that ends at 0 by whole blows ends below it when the blows change. A last step that is cut short is a floor.
    if (was === 0 || (value === 0 && was < number.lastFall)) test(number, NEVER_NEGATIVE);
    if (value < was) number.lastFall = was - value;
  }

  #break({ name, numbers }: Owner, entity: Entity, index: number, place: number, against: number): void {
    const { marks } = numbers[index];
    if (marks[place] === BROKEN) return;
    marks[place] = BROKEN;
    const paths = numbers.map(({ key }) => `${name}.${key}`);
    const rule = rulesOf(paths[index], paths)[place];
    const { tick } = this.#sim as SimReader;
    this.breaches.set(ruleName(rule), { rule, tick, ...(entity > 0 && { entity }), value: this.#now[index], against });
  }
}

function trackedOf(key: string): Tracked {
  return { key, marks: new Array<string>(FIRST_PAIR + MAX_PAIRED).fill(UNTESTED), changes: 0, lastFall: 0 };
}

function test({ marks }: Tracked, place: number): void {
  if (marks[place] === UNTESTED) marks[place] = TESTED;
}
