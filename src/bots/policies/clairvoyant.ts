/**
 * A search with full information: it sees the hidden state and every future draw. A win that it finds is a proof.
 * It searches with a beam that widens until the budget is spent, so finding none proves nothing, unless no line was cut.
 */
import { disposingAfter, expectSavable, type Simulation, type StateImage } from "../../core/internal.ts";
import { systemFailureOf } from "../../replay/internal.ts";
import { expectInteger, expectObject } from "../../values/internal.ts";
import { botOf, type Choice, choicesOf, evaluate, play, scoreOf } from "./choices.ts";

const WIDENING = 3;

export interface ClairvoyantOptions {
  /** How many decisions it may try in all, per play-out. Default 50,000. */
  readonly budget?: number;
}

export interface Plan {
  /** The winning line, one that crashes, or else the one that lasted longest. */
  readonly choices: readonly Choice[];
  /** Whether the line speaks for the game: it wins, or crashes, or every other line was tried and lost too. */
  readonly isConclusive: boolean;
  /** How many decisions were tried. */
  readonly spent: number;
}

export interface Planner {
  readonly name: string;
  plan(sim: Simulation, maxDecisions: number): Plan;
}

interface Line {
  readonly before: Line | undefined;
  readonly choice: Choice;
}

interface Node {
  readonly line: Line | undefined;
  readonly image: StateImage;
  readonly score: number;
}

export function clairvoyant(options: ClairvoyantOptions = {}): Planner {
  expectObject(options, "the options of clairvoyant", ["budget"]);
  const budget = expectInteger(options.budget ?? 50_000, "budget", 1);
  return {
    name: "clairvoyant",
    plan(sim, maxDecisions) {
      expectSavable(sim.game, "let a bot look ahead");
      return disposingAfter(sim.fork(), (copy) => new BeamSearch(copy, budget, maxDecisions).run());
    },
  };
}

class BeamSearch {
  readonly #sim: Simulation;
  readonly #root: Node;
  readonly #budget: number;
  readonly #maxDepth: number;
  #spent = 0;
  #found: Line | undefined;
  #longest: { line: Line | undefined; depth: number } = { line: undefined, depth: 0 };

  constructor(sim: Simulation, budget: number, maxDepth: number) {
    this.#sim = sim;
    this.#root = { line: undefined, image: sim.capture(), score: 0 };
    this.#budget = budget;
    this.#maxDepth = maxDepth;
  }

  run(): Plan {
    for (let width = 1; ; width *= WIDENING) {
      let beam = [this.#root];
      let wasCut = false;
      for (let depth = 1; beam.length > 0 && depth <= this.#maxDepth && this.#mayGoOn; depth++) {
        const children = this.#expand(beam, depth);
        wasCut ||= children.length > width;
        beam = children.sort((a, b) => b.score - a.score).slice(0, width);
      }
      if (this.#mayGoOn && wasCut) continue;
      const choices: Choice[] = [];
      for (let line = this.#found ?? this.#longest.line; line; line = line.before) choices.push(line.choice);
      const isExhausted = this.#mayGoOn && beam.length === 0;
      return { choices: choices.reverse(), isConclusive: this.#found !== undefined || isExhausted, spent: this.#spent };
    }
  }

  get #mayGoOn(): boolean {
    return !this.#found && this.#spent < this.#budget;
  }

  #expand(beam: readonly Node[], depth: number): Node[] {
    const sim = this.#sim;
    const { weights } = botOf(sim.game);
    const children = new Map<bigint, Node>();
    for (const parent of beam) {
      sim.restore(parent.image);
      for (const [index, choice] of choicesOf(sim).entries()) {
        if (!this.#mayGoOn) return [];
        if (index > 0) sim.restore(parent.image);
        this.#spent++;
        const line = { before: parent.line, choice };
        if (depth > this.#longest.depth) this.#longest = { line, depth };
        if (systemFailureOf(() => play(sim, choice)) || sim.outcome?.result === "win") this.#found = line;
        if (this.#found || sim.outcome) continue;
        // Different orders of the same choices often lead to one state.
        const hash = sim.digest();
        if (!children.has(hash))
          children.set(hash, { line, image: sim.capture(), score: scoreOf(evaluate(sim), weights) });
      }
    }
    return [...children.values()];
  }
}
