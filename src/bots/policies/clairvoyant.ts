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
      return disposingAfter(sim.fork(), (copy) => beamSearch(copy, budget, maxDecisions));
    },
  };
}

function beamSearch(sim: Simulation, budget: number, maxDepth: number): Plan {
  const { weights } = botOf(sim.game);
  const root: Node = { line: undefined, image: sim.capture(), score: 0 };
  let spent = 0;
  let found: Line | undefined;
  let longest: { line: Line | undefined; depth: number } = { line: undefined, depth: 0 };
  const mayGoOn = (): boolean => !found && spent < budget;

  function expand(beam: readonly Node[], depth: number): Node[] {
    const children = new Map<bigint, Node>();
    for (const parent of beam) {
      sim.restore(parent.image);
      for (const [index, choice] of choicesOf(sim).entries()) {
        if (!mayGoOn()) return [];
        if (index > 0) sim.restore(parent.image);
        spent++;
        const line = { before: parent.line, choice };
        if (depth > longest.depth) longest = { line, depth };
        if (systemFailureOf(() => play(sim, choice)) || sim.outcome?.result === "win") found = line;
        if (found || sim.outcome) continue;
        // Different orders of the same choices often lead to one state.
        const hash = sim.digest();
        if (!children.has(hash))
          children.set(hash, { line, image: sim.capture(), score: scoreOf(evaluate(sim), weights) });
      }
    }
    return [...children.values()];
  }

  for (let width = 1; ; width *= WIDENING) {
    let beam = [root];
    let wasCut = false;
    for (let depth = 1; beam.length > 0 && depth <= maxDepth && mayGoOn(); depth++) {
      const children = expand(beam, depth);
      wasCut ||= children.length > width;
      beam = children.sort((a, b) => b.score - a.score).slice(0, width);
    }
    if (mayGoOn() && wasCut) continue;
    const choices: Choice[] = [];
    for (let line = found ?? longest.line; line; line = line.before) choices.push(line.choice);
    const isExhausted = mayGoOn() && beam.length === 0;
    return { choices: choices.reverse(), isConclusive: found !== undefined || isExhausted, spent };
  }
}
